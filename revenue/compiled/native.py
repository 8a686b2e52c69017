"""Puts the core's object file into memory with LLVM's loader, ready to be called."""

import llvmlite.binding as llvm

from revenue.compiled.cores import ENTRY

_engines: list[object] = []  # the code is freed with its engine


def entry_address(code: bytes) -> int:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _engines.append(engine)
    return int(engine.get_function_address(ENTRY))
