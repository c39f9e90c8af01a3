"""The drivers for adb and the iOS simulator, against stand-ins that really run the programs."""

import json

import lief
import pytest
from click.testing import CliRunner

from testing.devices.fixtures import runnable
from tftrim.check import execute
from tftrim.check.execute import programs, wire
from tftrim.check.execute.devices import device as shared
from tftrim.check.execute.timing import open_timer
from tftrim.check.jobs import Job, JobResult, RawTensor, Step, StepResult
from tftrim.cli import main
from tftrim.errors import TftrimError
from tftrim.targets import TARGETS

PAIR = RawTensor(3, (2,), b"\r\n")  # A terminal between the two sides would change these.
ECHO = Step((PAIR,))
ECHOED = StepResult((PAIR,), {})
PHONE = ("U1", "iPhone 15", "Booted")


def refusal(*arguments):
    """It must come before any model is read, so there is none."""
    command, *options = arguments
    result = CliRunner().invoke(main, [command, "absent.tflite", *options], catch_exceptions=False)
    assert result.exit_code == 2
    return result.stderr


def check_that_faults_fail_alone(device, target, build, model):
    jobs = [Job(model(letter), (ECHO, ECHO)) for letter in "cher"]
    jobs.append(Job(model("e", wire.Loading.FILE), (ECHO,)))
    crashed, hung, *others = execute.run_jobs(
        target, build(target), jobs, patience=4, device=device
    )
    assert crashed.steps == hung.steps == (ECHOED,)
    assert crashed.error.startswith("crashed: Segmentation fault")
    assert crashed.error.endswith("invoke 2 is too much")
    assert hung.error.startswith("hung: no result for 4 s")
    assert others == [
        JobResult((ECHOED, ECHOED)),
        JobResult((), "loading the model failed: no op FOO version 3, scale 0.5", is_refusal=True),
        JobResult((ECHOED,)),
    ]


def test_on_a_phone_faults_fail_alone_and_nothing_is_left(attach_phone, build, model):
    target = runnable("android-arm64")
    home = attach_phone(target)
    check_that_faults_fail_alone(execute.find_device("android"), target, build, model)
    assert list((home / "scratch").iterdir()) == []


def test_in_a_simulator_faults_fail_alone(boot_simulators, build, model):
    target = runnable("ios-sim-x86_64")
    boot_simulators(PHONE)
    check_that_faults_fail_alone(execute.find_device("ios-sim"), target, build, model)


@pytest.mark.parametrize(
    ("name", "linker"), [("android-armv7", "linker"), ("android-x86_64", "linker64")]
)
def test_the_runner_is_an_android_program(name, linker, attach_phone, build, model, tmp_path):
    target = runnable(name)
    attach_phone(target)
    device = execute.find_device("android")
    binary = lief.parse(programs.write_runner(target, tmp_path, device))
    assert binary.is_pie
    assert binary.interpreter == f"/system/bin/{linker}"
    assert sorted(binary.libraries) == ["libc.so", "libdl.so", "libm.so"]
    assert binary.has(lief.ELF.DynamicEntry.TAG.HASH)  # Android 5 reads no other table,
    assert not binary.has(lief.ELF.DynamicEntry.TAG.RUNPATH)  # and warns of this.
    jobs = [Job(model("e"), (ECHO,))]
    assert execute.run_jobs(target, build(target), jobs, device=device) == [JobResult((ECHOED,))]


def test_the_timer_gives_figures_or_the_reason(attach_phone, build):
    target = runnable("android-armv7")
    attach_phone(target)
    device = execute.find_device("android")
    grid = (RawTensor(3, (2, 3), bytes(6)), True)
    with open_timer(device, target, build(target), device.cpus(target)[0]) as timer:
        timer.load(b"e")
        once = timer.time([grid], threads=1, seconds=0)
        assert len(once.invoke_seconds) == 1
        assert min(once.first_result_seconds, *once.invoke_seconds) > 0
        assert once.added_bytes >= 0
        assert timer.time([grid], threads=1, seconds=0, signature="twice").invoke_seconds
        with pytest.raises(execute.RunError, match="no such signature"):
            timer.time([grid], threads=1, seconds=0, signature="thrice")
        for letter, reason in {b"f": "invoking failed$", b"c": "^crashed: Segm"}.items():
            timer.load(letter)
            with pytest.raises(execute.RunError, match=reason):
                timer.time([grid], threads=1, seconds=0)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("unplug", "connection to Stand-in .* was lost"),
        ("freeze", "has stopped answering"),
        ("full", "No space left on device"),
    ],
)
def test_a_phone_that_fails_is_not_blamed_on_a_model(
    fault, words, attach_phone, build, model, monkeypatch
):
    target = runnable("android-arm64")
    home = attach_phone(target, fault=fault)
    device = execute.find_device("android")
    monkeypatch.setattr(shared, "_SECONDS_AFTER_ALARM", 0 if fault == "freeze" else 60)
    with pytest.raises(TftrimError, match=words) as raised:
        execute.run_jobs(
            target, build(target), [Job(model("e"), (ECHO,))], patience=1, device=device
        )
    assert not isinstance(raised.value, execute.RunError)
    assert list((home / "scratch").iterdir()) == []


def test_a_simulator_that_was_shut_down_is_named(boot_simulators, tmp_path):
    boot_simulators(PHONE)
    device = execute.find_device("ios-sim")
    boot_simulators(("U1", "iPhone 15", "Shutdown"))
    with pytest.raises(TftrimError, match=r"was shut down\. Run: xcrun simctl boot U1"):
        device.run(tmp_path / "program", 1, tmp_path / "log")


@pytest.mark.parametrize(
    ("settings", "options", "words"),
    [
        ({"devices": {}}, [], "No Android device is attached"),
        (
            {"devices": {"A": "device", "B": "device"}},
            [],
            "A, B. Choose one, as in --device android:A",
        ),
        ({"devices": {"A": "unauthorized"}}, [], "allow USB debugging"),
        ({"devices": {"A": "no permissions (user in plugdev group)"}}, [], "udev rule"),
        ({}, ["--device=android:B"], "serial 'B'. Attached: A1."),
        ({"abis": "x86,armeabi-v7a"}, [], "the ABI x86, for which there is no target"),
        ({"abis": ""}, [], "Android 5.0 or later"),
        ({"abis": "arm64-v8a"}, ["--target=android-armv7"], "It runs android-arm64:"),
        ({"abis": "x86_64,arm64-v8a"}, ["--target=android-arm64"], "It runs android-x86_64:"),
        ({}, ["--target=android,ios"], "cannot run ios"),
        ({}, ["--device=pixel"], "Write android, android:SERIAL"),
    ],
)
def test_a_phone_that_will_not_do_is_refused(settings, options, words, attach_phone):
    attach_phone(**settings)
    assert words in refusal("check", "--device=android", *options)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--device=android", "--target=android"], "android-arm64 or android-armv7"),
        (["--device=android", "--profile"], "are for the host"),
        (["--device=android", "--cpu=neondot"], "It has: baseline."),
        (["--target=android-armv7"], "give a --device"),
        (["--target=android-arm64", "--threads=2"], "one thread"),
        (["--core=a76"], "is for estimates"),
        (["--fp16"], "has no half precision"),
    ],
)
def test_bench_refuses_what_it_cannot_measure(options, words, attach_phone):
    attach_phone()
    assert words in refusal("bench", *options)


def test_a_phone_is_chosen_by_serial_and_gives_its_targets(attach_phone, monkeypatch):
    home = attach_phone(devices={"A": "offline", "phone:5555": "device", "C": "device"})
    monkeypatch.setenv("ANDROID_SERIAL", "C")
    assert execute.find_device("android").name == "Stand-in (C, Android 6.0)"
    device = execute.find_device("android:phone:5555")
    last_call = json.loads((home / "calls").read_text().splitlines()[-1])
    assert last_call[:2] == ["-s", "phone:5555"]
    assert device.choose() == [TARGETS["android-arm64"]]
    assert device.choose(["android"]) == [TARGETS["android-arm64"], TARGETS["android-armv7"]]


@pytest.mark.parametrize(
    ("abis", "cpuinfo", "names"),
    [
        ("arm64-v8a", "Features\t: fp asimddp\n" * 2, ["max", "neondot", "baseline"]),
        ("arm64-v8a", "Features\t: fp asimddp\nFeatures\t: fp\n", ["baseline"]),
        ("x86_64", "flags\t: avx2 fma f16c avx512f\n", ["avx2", "baseline"]),
    ],
)
def test_a_phone_has_the_instruction_sets_of_all_its_cores(abis, cpuinfo, names, attach_phone):
    attach_phone(abis=abis, cpuinfo=cpuinfo)
    device = execute.find_device("android")
    assert [cpu.name for cpu in device.cpus(device.targets[0])] == names


def test_a_simulator_is_chosen_among_those_booted(boot_simulators):
    spare = ("U3", "iPhone SE", "Shutdown")
    boot_simulators(spare)
    assert "No iOS simulator is booted" in refusal("check", "--device=ios-sim")
    boot_simulators(PHONE, ("U2", "iPad", "Booted"), spare, machine="arm64")
    assert "as in --device ios-sim:U1" in refusal("check", "--device=ios-sim")
    assert "named 'U3' is booted" in refusal("check", "--device=ios-sim:U3")
    assert "It runs ios-sim-arm64" in refusal("check", "--device=ios-sim:u2", "--target=ios-arm64")
    assert execute.find_device("ios-sim:iPad").name == "iPad (U2, iOS 17.5 simulator)"


def test_a_missing_tool_is_named_and_the_sdk_is_searched(attach_phone, tmp_path, monkeypatch):
    home = attach_phone()
    for name in ("PATH", "ANDROID_HOME", "ANDROID_SDK_ROOT"):
        monkeypatch.setenv(name, str(tmp_path))
    assert "apt-get install adb" in refusal("check", "--device=android")
    assert "a Mac with Xcode" in refusal("check", "--device=ios-sim")
    (home / "bin").rename(tmp_path / "platform-tools")
    assert execute.devices.find_adb() == str(tmp_path / "platform-tools" / "adb")
