"""Fetches a SmolLM2, SmolLM3 or Granite 3 model, and writes it as GGUF.

Usage: to_gguf.py REPOSITORY_OR_FOLDER OUTPUT Q4_0|Q5_0|Q8_0
llama.cpp's own converter takes many more kinds of model, but needs PyTorch.
"""

import json
import sys
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401 (It teaches NumPy the bfloat16 of the weights.)
import numpy as np
from huggingface_hub import snapshot_download
from numpy.typing import NDArray
from safetensors import safe_open

Config = dict[str, Any]
Kind = gguf.GGMLQuantizationType

# llama.cpp's name for the way that each type of model splits text before it merges tokens.
SPLITTERS = {"llama": "smollm", "smollm3": "smaug-bpe", "granite": "refact"}


def read_json(path: Path) -> Config:
    content: Config = json.loads(path.read_text(encoding="utf-8"))
    return content


def add_shape(writer: gguf.GGUFWriter, config: Config) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    if config["model_type"] == "granite":
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path, config: Config) -> None:
    tokenizer = read_json(folder / "tokenizer.json")
    special = {token["id"]: token["content"] for token in tokenizer["added_tokens"]}
    tokens = {number: text for text, number in tokenizer["model"]["vocab"].items()} | special
    numbers = range(len(tokens))
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(SPLITTERS[config["model_type"]])
    writer.add_token_list([tokens[n] for n in numbers])
    writer.add_token_types(
        [gguf.TokenType.CONTROL if n in special else gguf.TokenType.NORMAL for n in numbers]
    )
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)
    writer.add_add_bos_token(False)


def pair_rotary_rows(weights: NDArray[Any], heads: int) -> NDArray[Any]:
    """Each head's rotated pairs lie half a head apart in the source, and side by side in GGUF."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_tensor(writer: gguf.GGUFWriter, name: str, weights: NDArray[Any], kind: Kind) -> None:
    """Norms keep all their bits, and the embeddings 8."""
    kind = Kind.F32 if weights.ndim == 1 else kind if name.startswith("blk.") else Kind.Q8_0
    writer.add_tensor(name, gguf.quantize(weights, kind), raw_dtype=kind)


def add_weights(writer: gguf.GGUFWriter, folder: Path, config: Config, kind: Kind) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for path in sorted(folder.glob("*.safetensors")):
        with safe_open(path, "numpy") as tensors:
            for key in tensors.keys():  # noqa: SIM118 (It is no dictionary.)
                weights = tensors.get_tensor(key).astype(np.float32)
                if (role := key.split(".")[-2]) in heads:
                    weights = pair_rotary_rows(weights, heads[role])
                name = names.get_name(key, try_suffixes=(".weight",))
                if name is None:
                    sys.exit(f"to_gguf: the tensor {key} has no place in a Llama model")
                add_tensor(writer, name, weights, kind)


def main(source: str, output: Path, kind: Kind) -> None:
    folder = Path(source)
    if not folder.is_dir():
        wanted = ["config.json", "token*.json", "chat_template.jinja", "model*.safetensors"]
        folder = Path(snapshot_download(source, allow_patterns=wanted))
    config = read_json(folder / "config.json")
    if config["model_type"] not in SPLITTERS or config.get("rope_scaling"):
        sys.exit(f"to_gguf: {source} is of another kind of model; name a GGUF file of it instead")
    writer = gguf.GGUFWriter(output, config["model_type"], use_temp_file=True)
    add_shape(writer, config)
    add_tokenizer(writer, folder, config)
    add_weights(writer, folder, config, kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), gguf.GGMLQuantizationType[sys.argv[3]])
