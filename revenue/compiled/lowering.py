"""Has numba translate a core's kernels into LLVM's portable code, and do no more than that.

`numba.njit` would also make machine code of every kernel with all that it calls, and run many
passes for features that no kernel uses. That takes over half as long again.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from numba.core import codegen, compiler, typed_passes, types, typing, untyped_passes
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target

from revenue.compiled.jit import KERNELS, numba_type

_Kernel = Callable[..., Any]

# numba's compiler has no type annotations.
_codegen: Any = codegen
_compiler: Any = compiler
_typing: Any = typing
_Function: Any = types.Function
_PassManager: Any = PassManager

_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)


class _Pipeline(_compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        manager = _PassManager("kernel")
        for each in _PASSES:
            manager.add_pass(each)
        manager.finalize()
        return [manager]


def _remember_calls() -> None:
    """Kernels apply few operators to few types, and numba would try all its rules each time."""
    resolve = _Function.get_call_type
    known = cache(lambda function, context, *kinds: resolve(function, context, kinds, {}))
    _Function.get_call_type = lambda function, context, kinds, named: (
        resolve(function, context, kinds, named) if named else known(function, context, *kinds)
    )


def lower(entry: _Kernel) -> tuple[str, dict[_Kernel, str]]:
    """The code of a kernel and of all that it calls, and the name that each has in it."""
    _remember_calls()
    typer, target = cpu_target.typing_context, cpu_target.target_context
    library = _codegen.AOTCPUCodegen("core").create_library("core")
    flags = _compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.error_model = "numpy"  # a division raises nothing
    symbols: dict[_Kernel, str] = {}

    def add(function: _Kernel) -> None:
        for name in function.__code__.co_names:
            called = function.__globals__.get(name)
            if callable(called) and called in KERNELS and called not in symbols:
                add(called)
        kinds = {name: numba_type(kind) for name, kind in function.__annotations__.items()}
        result = kinds.pop("return")
        done = _compiler.compile_extra(
            typer, target, function, (*kinds.values(),), result, flags, {}, library, _Pipeline
        )
        template = _typing.make_concrete_template(function.__name__, function, [done.signature])
        typer.insert_user_function(function, template)
        target.insert_user_function(function, done.fndesc)
        symbols[function] = done.fndesc.mangled_name

    add(entry)
    with global_compiler_lock:
        library.finalize()
    return library.get_llvm_str(), symbols
