"""Turns the kernels into an object file for this CPU or for WebAssembly.

It runs as a program of its own, `python -m ... PACKAGE TARGET`, and prints the object.
numba gives LLVM's portable code for each kernel; optimising is left until the target is known.
"""

import gc
import os
import sys
from importlib import import_module
from typing import Any

import llvmlite.binding as llvm

from revenue.compiled.cores import ENTRY, OUT_OF_BOUNDS
from revenue.compiled.jit import STAGES
from revenue.compiled.lowering import lower
from revenue.compiled.store import WASM

# A function of numba returns a status, and takes places for its result and for an exception.
_WRAPPER = """
declare i32 @"{kernel}"(i64*, i8**, i8*, i64)

define i32 @{entry}(i8* %workspace, i32 %budget) nounwind "wasm-export-name"="{entry}" {{
  %result = alloca i64
  %exception = alloca i8*
  %work = sext i32 %budget to i64
  %status = call i32 @"{kernel}"(i64* %result, i8** %exception, i8* %workspace, i64 %work)
  %fine = icmp eq i32 %status, 0
  %wide = load i64, i64* %result
  %outcome = trunc i64 %wide to i32
  %answer = select i1 %fine, i32 %outcome, i32 {failed}
  ret i32 %answer
}}
"""

# The object must stand alone: no calls of memset and its kind, and no tables in memory.
_LLVM_OPTIONS = ("--disable-loop-idiom-all", "--switch-to-lookup=false")
# The loops are short, so only those of a known length gain from being written out.
_UNROLLING = ("--unroll-runtime=false", "--unroll-allow-partial=false", "--unroll-full-max-count=8")


def object_file(package: str, target: str) -> bytes:
    module, machine = _portable_code(package), _machine(target)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    for option in (*_LLVM_OPTIONS, *_UNROLLING):
        llvm.set_option("", option)
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_vectorization = tuning.loop_interleaving = False
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))


def _portable_code(package: str) -> Any:
    entry = import_module(f"{package}.kernels.entry").run
    code, symbols = lower(entry)
    module = llvm.parse_assembly(code)
    wrapper = _WRAPPER.format(kernel=symbols[entry], entry=ENTRY, failed=OUT_OF_BOUNDS)
    module.link_in(llvm.parse_assembly(wrapper))
    stages = {symbol for each, symbol in symbols.items() if each in STAGES}
    for function in module.functions:
        if not function.is_declaration and function.name != ENTRY:
            function.linkage = "internal"
            function.add_function_attribute("nounwind")
            function.add_function_attribute(
                "noinline" if function.name in stages else "alwaysinline"
            )
    for variable in module.global_variables:
        if not variable.is_declaration:
            variable.linkage = "internal"
    return module


def _machine(target: str) -> Any:
    if target == WASM:
        llvm.initialize_all_targets()
        llvm.initialize_all_asmprinters()
        return llvm.Target.from_triple("wasm32-unknown-emscripten").create_target_machine(
            cpu="mvp",
            features="+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals",
            reloc="static",
            codemodel="default",
        )
    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        cpu=llvm.get_host_cpu_name(),
        features=llvm.get_host_cpu_features().flatten(),
        jit=True,
    )


if __name__ == "__main__":
    gc.set_threshold(1_000_000)  # collecting and tidying up would take a quarter of the time
    sys.stdout.buffer.write(object_file(*sys.argv[1:]))
    sys.stdout.flush()
    os._exit(0)
