"""A prompt that completes the legal moves word by word, and remembers earlier lines."""

from collections.abc import Iterator, Mapping

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent


class NextWord(Completer):
    """Offers each word that can come next, or the whole rest where only one line goes on so."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = answers

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        before, _, start = document.text_before_cursor.lower().rpartition(" ")
        given = before.split()
        endings: dict[str, list[tuple[str, str]]] = {}
        for line, remark in self._answers.items():
            words = line.split()
            rest = words[len(given) :]
            fits = line.lower().split()[: len(given)] == given
            if fits and rest and rest[0].lower().startswith(start):
                endings.setdefault(rest[0], []).append((" ".join(rest), remark))
        for word, lines in endings.items():
            text, remark = lines[0] if len(lines) == 1 else (f"{word} ", "")
            yield Completion(text, -len(start), display_meta=remark)


def _complete(event: KeyPressEvent) -> None:
    """Take the only completion, so that the next word's menu opens; or step through several."""
    buffer = event.current_buffer
    found = list(buffer.completer.get_completions(buffer.document, CompleteEvent()))
    if buffer.complete_state and len(buffer.complete_state.completions) > 1:
        buffer.complete_next()
    elif len(found) == 1:
        buffer.apply_completion(found[0])
    else:
        buffer.start_completion()


class CompletingKeyboard:
    def __init__(self) -> None:
        keys = KeyBindings()
        keys.add("tab")(_complete)
        self._prompt: PromptSession[str] = PromptSession(key_bindings=keys)

    def ask(self, prompt: str, answers: Mapping[str, str]) -> str:
        while True:
            try:
                line = self._prompt.prompt(prompt, completer=NextWord(answers)).strip()
            except KeyboardInterrupt:
                if not self._prompt.default_buffer.text:  # else it only drops the line
                    raise
            else:
                if line:
                    return line
