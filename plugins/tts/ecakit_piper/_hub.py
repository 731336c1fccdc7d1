"""Voice files from huggingface.co. This runs in a hosted process, as the client can retry for minutes."""

from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache

_REPOSITORY = "rhasspy/piper-voices"


class Hub:
    def cached(self, file: str) -> tuple[str, str] | None:
        """The model and its settings, without using the network."""
        model, config = (try_to_load_from_cache(_REPOSITORY, name) for name in (file, f"{file}.json"))
        return (model, config) if isinstance(model, str) and isinstance(config, str) else None

    def size(self, file: str) -> int:
        """In bytes. Asks only once, so it soon tells whether a download can work."""
        return get_hf_file_metadata(hf_hub_url(_REPOSITORY, file)).size or 0

    def download(self, file: str) -> tuple[str, str]:
        return hf_hub_download(_REPOSITORY, file), hf_hub_download(_REPOSITORY, f"{file}.json")
