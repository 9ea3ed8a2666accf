"""The model that one run may call, and what the run has used."""

from collections.abc import Callable, Sequence
from statistics import median

from titlechain.evidence.notices import TitlechainError
from titlechain.intake.home import home_folder
from titlechain.llm.client import Answer, Client
from titlechain.llm.settings import Settings, load_settings
from titlechain.llm.usage import Tokens
from titlechain.record.model_reading import Usage
from titlechain.reports.content.readings import usage_sentence


class Model:
    """`only_where_held` is `--reader auto`."""

    def __init__(
        self, only_where_held: bool, tell: Callable[[str], None], settings: Settings | None = None
    ) -> None:
        try:
            home = home_folder()
        except RuntimeError:
            cause = "there is no folder for the ledger of calls"
            raise TitlechainError("TITLECHAIN_HOME", cause, "Set it.") from None
        self.settings = settings or load_settings()
        self.client = Client(self.settings, home, tell)
        self.only_where_held, self.tell = only_where_held, tell
        self.answers: list[Answer] = []

    def afresh(self) -> "Model":
        """For another run, which must not inherit this one's having given up on the server."""
        return Model(self.only_where_held, self.tell, self.settings)

    def usage(self, answers: Sequence[Answer]) -> Usage:
        """A replayed reply costs nothing, so its tokens are not counted."""
        paid = [answer for answer in answers if answer.calls]
        tokens = Tokens(*map(sum, zip(*(answer.said.tokens for answer in paid), strict=True)))
        rates = self.settings.rates
        return Usage(
            calls=sum(answer.calls for answer in paid),
            replayed=sum(answer.replayed for answer in answers),
            input_tokens=tokens.input,
            cached_tokens=tokens.cached,
            output_tokens=tokens.output,
            median_seconds=round(median([answer.seconds for answer in paid] or [0.0]), 2),
            longest_seconds=round(max((answer.seconds for answer in paid), default=0.0), 2),
            cost=f"{rates.cost(tokens):.6f}" if rates else None,
        )

    def report_usage(self) -> None:
        self.tell(f"{self.settings.model}: {usage_sentence(self.usage(self.answers))}")
