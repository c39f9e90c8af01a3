"""The runner on every target, against a stand-in library with faults on demand."""

import struct
import tempfile

import lief
import pytest

from testing.devices.fixtures import runnable
from tftrim import link
from tftrim.check import execute
from tftrim.check.execute import programs, wire
from tftrim.check.jobs import Job, JobResult, RawTensor, Step, StepResult
from tftrim.errors import TftrimError
from tftrim.targets import TARGETS, host_target

INT32, UINT8, STRING = 2, 3, 5
HOST = host_target()
PAIR = RawTensor(UINT8, (2,), b"\x01\x02")
ECHO = Step((PAIR,))
ECHOED = StepResult((PAIR,), {})


@pytest.fixture(params=TARGETS)
def target(request):
    return runnable(request.param)


def test_every_kind_of_step_and_a_crash_between_them(target, build, model):
    grid = RawTensor(UINT8, (2, 3), bytes(range(6)))
    empty = RawTensor(UINT8, (0, 3), b"")
    scalar = RawTensor(UINT8, (), b"\x1a")
    text = RawTensor(STRING, (1,), struct.pack("<3i", 1, 12, 15) + b"a\nb")
    injected = RawTensor(UINT8, (2,), b"\x09\x08")
    cases = [
        (ECHO, ECHOED),
        *((Step((tensor,)), StepResult((tensor,), {})) for tensor in (grid, empty, scalar)),
        (Step((grid,), signature="twice"), StepResult((grid, grid), {})),
        (
            Step((PAIR,), observe=(7,), inject={7: injected.data}),
            StepResult((injected,), {7: PAIR}),
        ),
        (ECHO, ECHOED),
    ]
    steps, expected = zip(*cases, strict=True)
    jobs = [
        Job(model("e", wire.Loading.FILE), steps),
        Job(model("r"), (ECHO,)),
        Job(model("c"), (ECHO, ECHO)),
        Job(model("s"), (Step((text,)),)),
    ]

    echoes, refused, crashed, strings = execute.run_jobs(target, build(target), jobs)

    assert echoes == JobResult(expected)
    assert refused == JobResult(
        (), "loading the model failed: no op FOO version 3, scale 0.5", is_refusal=True
    )
    assert crashed.steps == (ECHOED,)
    assert crashed.error.startswith("crashed: ")
    assert crashed.error.endswith("invoke 2 is too much")
    assert strings == JobResult((StepResult((text,), {}),))


def test_the_library_detects_what_each_cpu_is_said_to_have(target, build):
    library = build(target) / target.name / (target.shared_library or target.static_library)
    cpus = execute.cpus_of(target)
    # A real processor keeps its features under every limit.
    for cpu in [cpu for cpu in cpus if cpu.qemu_model] or cpus[:1]:
        detected = execute.call_function(target, library, "TftrimCpuFeatures", cpu)
        if cpu.name == "max" and not cpu.qemu_model:
            assert detected & ~cpu.features == 0
        else:
            assert detected == cpu.features, cpu.name


def test_a_program_runs_its_constructors_and_gives_its_status(target, tmp_path):
    source = tmp_path / "program.cc"
    source.write_text("""
        volatile int value = 2;
        struct Adder { Adder() { value = value + 40; } } adder;
        extern "C" int main(int, char**) { return value; }
    """)
    assert execute.run_program(target, [source]) == 42


def test_a_program_that_crashes_gives_no_status(target, tmp_path):
    source = tmp_path / "program.cc"
    source.write_text('extern "C" int main(int, char**) { return *(volatile int*)8; }')
    with pytest.raises(execute.RunError, match="crashed"):
        execute.run_program(target, [source])


def test_options_loading_and_state_reach_the_library(build, model):
    jobs = [Job(model("i", loading), (ECHO, ECHO), threads=3) for loading in wire.Loading]
    for cpu in execute.cpus_of(HOST):
        results = execute.run_jobs(HOST, build(HOST), jobs, cpu)
        for loading, result in zip(wire.Loading, results, strict=True):
            facts = [struct.unpack("<5i", step.outputs[0].data) for step in result.steps]
            # The last says that there is no observer, which would turn fusion off.
            assert facts == [(3, cpu.features, loading, invoke, 0) for invoke in (1, 2)]


@pytest.mark.parametrize("name", [HOST.name, "android-arm64", "windows-x86_64"])
def test_a_hang_fails_alone(name, build, model):
    target = runnable(name)
    jobs = [Job(model(letter), (ECHO, ECHO)) for letter in "ehe"]
    before, hung, after = execute.run_jobs(target, build(target), jobs, patience=4)
    assert before == after == JobResult((ECHOED, ECHOED))
    assert hung == JobResult((ECHOED,), "hung: no result for 4 s")


def test_a_crash_caused_by_an_earlier_job_is_not_hidden(build, model):
    jobs = [Job(model(letter), (ECHO,)) for letter in "pee"]
    _, victim, after = execute.run_jobs(HOST, build(HOST), jobs)
    assert victim.steps == (ECHOED,)
    assert "crashed" in victim.error
    assert "earlier job" in victim.error
    assert after == JobResult((ECHOED,))


def test_a_failed_step_ends_its_job_with_the_cause(build, model):
    bad_steps = {
        "the number of inputs is wrong": Step((PAIR, PAIR)),
        "an input's type is wrong": Step((RawTensor(INT32, (2,), bytes(8)),)),
        "an input's size is wrong": Step((RawTensor(UINT8, (2,), b"abc"),)),
        "the model has no such signature": Step((PAIR,), signature=""),
        "an injected tensor's size is wrong": Step((PAIR,), inject={7: b"abc"}),
        "a tensor to inject was never computed": Step((PAIR,), inject={8: b"ab"}),
    }
    jobs = [Job(model("e"), (ECHO, step, ECHO)) for step in bad_steps.values()]
    jobs.append(Job(model("f"), (ECHO, ECHO, ECHO)))
    errors = [*bad_steps, "invoking failed: invoke 2 is too much"]
    results = execute.run_jobs(HOST, build(HOST), jobs)
    # Only the last is the runtime's own word.
    assert results == [JobResult((ECHOED,), error, error == errors[-1]) for error in errors]


def test_a_library_that_does_not_load_fails_every_job(tmp_path, model):
    target = runnable("linux-x86_64")
    (tmp_path / target.name).mkdir()
    (tmp_path / target.name / target.shared_library).write_bytes(b"not a library")
    results = execute.run_jobs(target, tmp_path, [Job(model("e"), (ECHO,))] * 2)
    assert ["cannot load the library" in result.error for result in results] == [True, True]


def test_a_missing_library_or_model_is_named(tmp_path, build, model):
    with pytest.raises(TftrimError, match=r"tensorflowlite_c.*Build it"):
        execute.run_jobs(HOST, tmp_path, [Job(model("e"), (ECHO,))])
    with pytest.raises(TftrimError, match=r"gone\.tflite"):
        execute.run_jobs(HOST, build(HOST), [Job(tmp_path / "gone.tflite", (ECHO,))])


@pytest.mark.parametrize("name", ["ios-arm64", "ios-sim-x86_64"])
def test_wrapped_apple_code_keeps_its_data_and_imports(name, tmp_path):
    source = tmp_path / "program.cc"
    source.write_text("""
        #include "platform/libc.h"
        struct Shape { virtual int Sides() { return 0; } };
        struct Square : Shape { int Sides() override { return 4; } };
        char zeroed[1 << 20];
        char* volatile last = &zeroed[sizeof(zeroed) - 1];
        size_t (*volatile measure)(const char*) = strlen;
        volatile float angle = 1;
        extern "C" int main(int, char**) {
          Shape* volatile shape = new Square;
          const float x = angle;  // A sine and a cosine become one call, which only Apple has.
          const int tangent = 100 * __builtin_sinf(x) / __builtin_cosf(x);
          return tangent * 1000 + shape->Sides() * 100 + measure("abc") * 10 + ++*last;
        }
    """)
    assert execute.run_program(runnable(name), [source]) == 155_431


def test_an_apple_import_with_no_stand_in_is_named(tmp_path):
    source = tmp_path / "program.cc"
    source.write_text('extern "C" { int mach_thing(); int main() { return mach_thing(); } }')
    with pytest.raises(execute.RunError, match="mach_thing"):
        execute.run_program(runnable("ios-sim-x86_64"), [source])


@pytest.mark.parametrize("name", ["android-arm64", "ios-arm64", "windows-x86_64"])
def test_emulators_need_no_home_and_leave_nothing_behind(name, build, model, tmp_path, monkeypatch):
    target = runnable(name)
    build_dir, scratch = build(target), tmp_path / "scratch, é"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.delenv("HOME", raising=False)
    results = execute.run_jobs(target, build_dir, [Job(model("e"), (ECHO,))])
    assert results == [JobResult((ECHOED,))]
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize("name", ["macos-arm64", "windows-arm64"])
def test_the_runner_links_for_hosts_that_cannot_be_tried(name, tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "is_native", lambda target: True)
    binary = lief.parse(programs.write_runner(TARGETS[name], tmp_path))
    assert binary.format.name == {"macos-arm64": "MACHO", "windows-arm64": "PE"}[name]
    assert binary.abstract.header.architecture.name == "ARM64"


@pytest.mark.parametrize("name", ["linux-x86_64", "android-arm64"])
def test_new_memory_is_not_zero_by_luck(name, tmp_path):
    source = tmp_path / "program.cc"
    source.write_text("""
        extern "C" void* malloc(__SIZE_TYPE__);
        extern "C" int main(int, char**) { return static_cast<volatile int*>(malloc(4096))[500]; }
    """)
    assert execute.run_program(runnable(name), [source]) != 0


def test_a_mac_needs_no_other_linker_to_load_its_library(build, tmp_path):
    target, dylib = TARGETS["macos-arm64"], tmp_path / "tested.dylib"
    archive = build(target) / target.name / target.static_library
    link.link_macos_dylib(target, [archive], programs.api_names(archive), dylib)
    binary = lief.parse(dylib)
    assert {f"_{name}" for name in programs.api_names(archive)} <= {
        s.name for s in binary.exported_symbols
    }
    assert binary.has_code_signature  # Apple silicon loads nothing without one.
    assert [item.name for item in binary.libraries if item.command.name == "LOAD_DYLIB"] == [
        "/usr/lib/libSystem.B.dylib"
    ]
