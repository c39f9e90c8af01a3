# Runs `python tools/nightly` once for each entry of a matrix, and merges their reports.
name: Jobs

on:
  workflow_call:
    inputs:
      matrix:
        description: >-
          A list, as JSON. Each entry has `os` and `job`, and may have `target` (default: all).
        required: true
        type: string

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  run:
    name: ${{ matrix.job }} (${{ matrix.os }}, ${{ matrix.target || 'all' }})
    runs-on: ${{ matrix.os }}
    timeout-minutes: 330
    strategy:
      fail-fast: false
      matrix:
        include: ${{ fromJSON(inputs.matrix) }}
    env:
      TFTRIM_CORPUS: ${{ vars.TFTRIM_CORPUS }}
      NIGHTLY: >-
        python tools/nightly --require --job ${{ matrix.job }}
        ${{ matrix.target && format('--target {0}', matrix.target) || '' }}
        ${{ startsWith(matrix.os, 'ubuntu') && '--install-emulators' || '' }}
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up

      - name: Run
        if: matrix.job != 'android'
        run: ${{ env.NIGHTLY }}

      - name: Let the emulator use KVM
        if: matrix.job == 'android'
        run: sudo setfacl -m "u:$USER:rw" /dev/kvm
      - name: Run beside an Android emulator
        if: matrix.job == 'android'
        uses: reactivecircus/android-emulator-runner@1dcd0090116d15e7c562f8db72807de5e036a4ed # v2
        with:
          api-level: 34
          arch: x86_64
          script: ${{ env.NIGHTLY }}

      - uses: actions/upload-artifact@ea165f8d65b6e75b540449e92b4886f43607fa02 # v4.6.2
        if: always()
        with:
          name: job-${{ strategy.job-index }}
          path: out/nightly/jobs
          overwrite: true

  report:
    needs: run
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - uses: actions/download-artifact@d3f86a106a0bac45b974a628896c90dbdf5c8093 # v4.3.0
        with:
          pattern: job-*
          path: out/jobs
      - name: Fetch this workflow's last report
        uses: actions/cache/restore@5a3ec84eff668545956fd18022155c47e93e2684 # v4.2.3
        with:
          path: out/report/report.json
          key: report-${{ github.workflow }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: report-${{ github.workflow }}-

      - name: Merge
        env:
          PYTHONPATH: tools
          EARLIER: ${{ hashFiles('out/report/report.json') && 'out/report' || '' }}
          TITLE: ${{ github.workflow }} ${{ github.run_number }}
        run: python -m tftrim report out/jobs --out out/report --title "$TITLE" ${EARLIER:+--earlier "$EARLIER"}

      - name: Show the summary
        if: ${{ !cancelled() }}
        run: cat out/report/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@ea165f8d65b6e75b540449e92b4886f43607fa02 # v4.6.2
        if: ${{ !cancelled() }}
        with:
          name: report
          path: out/report
          overwrite: true
      - uses: actions/cache/save@5a3ec84eff668545956fd18022155c47e93e2684 # v4.2.3
        if: ${{ !cancelled() }}
        with:
          path: out/report/report.json
          key: report-${{ github.workflow }}-${{ github.run_id }}-${{ github.run_attempt }}
