"""A prompt that completes the legal moves word by word, and remembers earlier lines."""

from collections.abc import Iterator, Mapping

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document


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


class CompletingKeyboard:
    def __init__(self) -> None:
        self._prompt: PromptSession[str] = PromptSession(reserve_space_for_menu=6)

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
