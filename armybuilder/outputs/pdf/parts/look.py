"""Type sizes and inks. Meaning never rests on colour alone, so that greyscale loses nothing."""

from collections.abc import Iterable
from dataclasses import dataclass

from armybuilder.outputs.pdf.typeset.fonts import Face
from armybuilder.outputs.pdf.typeset.marks import Colour, Style
from armybuilder.outputs.pdf.typeset.text import Span
from armybuilder.present.play.runs import Run, Tone

WHITE: Colour = (1, 1, 1)
_BLACK: Colour = (0, 0, 0)


@dataclass(frozen=True, slots=True)
class Look:
    size: float  # Of body text. Nothing is smaller.
    ink: Colour = (0.08, 0.09, 0.11)
    muted: Colour = (0.32, 0.35, 0.38)
    accent: Colour = (0.08, 0.28, 0.44)
    danger: Colour = (0.62, 0.13, 0.1)
    hairline: Colour = (0.76, 0.78, 0.8)
    band: Colour | None = (0.89, 0.925, 0.95)
    highlight: Colour | None = (1, 0.94, 0.76)

    @classmethod
    def of(cls, size: float, ink_saving: bool) -> "Look":
        if not ink_saving:
            return cls(size)
        return cls(size, _BLACK, (0.3, 0.3, 0.3), _BLACK, _BLACK, (0.7, 0.7, 0.7), None, None)

    def em(self, times: float) -> float:
        return self.size * times

    def spans(self, runs: Iterable[Run]) -> list[Span]:
        return [self._span(run) for run in runs]

    def _span(self, run: Run) -> Span:
        match run.tone:
            case Tone.STRONG:
                return self.strong(run.text, 1, self.accent if run.key else None, run.key)
            case Tone.ITALIC:
                return self.aside(run.text)._replace(link=run.key)
            case Tone.QUIET:
                return self.quiet(run.text)
        return self.plain(run.text, run.key)

    def plain(self, text: str, link: str = "") -> Span:
        return Span(text, Style(self.size, Face.REGULAR, self.accent if link else self.ink), link)

    def quiet(self, text: str) -> Span:
        return Span(text, Style(self.size, Face.REGULAR, self.muted))

    def aside(self, text: str) -> Span:
        return Span(text, Style(self.size, Face.ITALIC, self.muted))

    def label(self, text: str) -> Span:
        return self.strong(text, colour=self.muted)

    def strong(
        self, text: str, scale: float = 1, colour: Colour | None = None, link: str = ""
    ) -> Span:
        size = round(self.size * scale * 2) / 2
        return Span(text, Style(size, Face.BOLD, colour or self.ink), link)
