"""Download SmolLM2-135M-Instruct and write it as an 8-bit GGUF file for llama.cpp.

Run as `python converting.py TARGET` with the packages in requirements.txt.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import gguf
import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"

Weights = NDArray[np.floating[Any]]


def convert(target: Path) -> None:
    """Write the model to `target`, which appears only once it is complete."""
    config = _downloaded_json("config.json")
    target.parent.mkdir(parents=True, exist_ok=True)
    # Beside the target, because a rename is atomic only within one file system.
    with TemporaryDirectory(dir=target.parent, prefix="converting-") as scratch:
        partial = Path(scratch) / target.name
        writer = gguf.GGUFWriter(partial, "llama")
        try:
            _add_architecture(writer, config)
            _add_tokenizer(writer, config)
            _add_weights(writer, config)
            writer.write_header_to_file()
            writer.write_kv_data_to_file()
            writer.write_tensors_to_file()
        finally:
            writer.close()
        partial.replace(target)


def _downloaded(name: str) -> Path:
    return Path(hf_hub_download(REPOSITORY, name))


def _downloaded_json(name: str) -> dict[str, Any]:
    return json.loads(_downloaded(name).read_bytes())


def _add_architecture(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_name(REPOSITORY.partition("/")[2])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(float(config["rope_theta"]))
    writer.add_rope_dimension_count(_head_size(config))


def _head_size(config: dict[str, Any]) -> int:
    return config["hidden_size"] // config["num_attention_heads"]


def _add_tokenizer(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    tokenizer = _downloaded_json("tokenizer.json")
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    writer.add_tokenizer_model("gpt2")  # GGUF's name for byte-level BPE.
    writer.add_tokenizer_pre("smollm")  # Splits numbers into single digits, as in training.
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_pad_token_id(config["pad_token_id"])
    writer.add_add_bos_token(False)  # The chat template writes the opening token itself.
    writer.add_chat_template(_downloaded_json("tokenizer_config.json")["chat_template"])


def _add_weights(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for source, weights in _read_safetensors(_downloaded("model.safetensors")):
        name = names.get_name(source, try_suffixes=(".weight",))
        if name is None:
            raise ValueError(f"GGUF has no name for the tensor {source}")
        if source.endswith(("q_proj.weight", "k_proj.weight")):
            weights = _interleave_halves(weights, _head_size(config))
        # llama.cpp needs the one-dimensional norm weights in F32, whatever the rest is.
        if weights.ndim == 1:
            writer.add_tensor(name, weights)
        else:
            packed = gguf.GGMLQuantizationType.Q8_0
            writer.add_tensor(name, gguf.quantize(weights, packed), raw_dtype=packed)


def _interleave_halves(weights: Weights, head_size: int) -> Weights:
    """Reorder each head's rows for llama.cpp's rotary embedding.

    The checkpoint rotates row i with row i + head_size / 2; llama.cpp rotates neighbours.
    """
    within_head = [row // 2 + row % 2 * (head_size // 2) for row in range(head_size)]
    starts = range(0, len(weights), head_size)
    return weights[[start + row for start in starts for row in within_head]]


def _read_safetensors(path: Path) -> Iterator[tuple[str, Weights]]:
    """Yield each tensor as float32. Read directly, because numpy has no bfloat16."""
    with path.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        header.pop("__metadata__", None)
        data_start = file.tell()
        for name, entry in header.items():
            if entry["dtype"] != "BF16":
                raise ValueError(f"Expected BF16 for the tensor {name}, found {entry['dtype']}")
            start, end = entry["data_offsets"]
            file.seek(data_start + start)
            # A bfloat16 is the upper half of a float32.
            bits = np.frombuffer(file.read(end - start), "<u2").astype(np.uint32) << 16
            yield name, bits.view(np.float32).reshape(entry["shape"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", type=Path, help="the GGUF file to write")
    convert(parser.parse_args().target)
