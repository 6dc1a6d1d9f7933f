"""Where the recogniser is kept, and its one download."""

from collections.abc import Callable
from pathlib import Path

from earskim.assistant.hearing.recogniser import Recogniser
from earskim.errors import EarskimError
from earskim.folders import data_folder
from earskim.speech.hub import NotDownloaded, download, drafting

REPOSITORY = "onnx-community/moonshine-base-ONNX"
FILES = ("config.json", "tokenizer.json", "onnx/encoder_model.onnx", "onnx/decoder_model_merged_quantized.onnx")
MEGABYTES = 127


def usual_folder() -> Path:
    return data_folder() / "recogniser"


def fetch_recogniser(folder: Path, on_progress: Callable[[int], None] = lambda _percent: None) -> None:
    done = 0

    def count(so_far: int, _total: int) -> None:
        on_progress(min(99, (done + so_far) // (MEGABYTES * 10_000)))

    try:
        with drafting(folder, "speech recogniser") as draft:
            for name in FILES:
                done += download(REPOSITORY, name, draft.parent, count).rename(draft / Path(name).name).stat().st_size
            try:
                Recogniser(draft)
            except EarskimError as error:
                raise NotDownloaded from error
    except NotDownloaded as error:
        raise EarskimError(
            "The speech recogniser did not download from huggingface.co; check the connection."
        ) from error
