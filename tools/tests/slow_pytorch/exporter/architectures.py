"""Other architectures of `transformers`, made tiny, with seeded weights."""

import torch
import transformers
from wrapping import giving, image, tokens

_SMALL = {
    "hidden_size": 64,
    "intermediate_size": 128,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "initializer_range": 0.1,
}
_TEXT = {**_SMALL, "vocab_size": 96, "pad_token_id": 0, "bos_token_id": 1, "eos_token_id": 2}


def _signature(kind, inputs, *outputs, **settings):
    model = transformers.AutoModel.from_config(transformers.AutoConfig.for_model(kind, **settings))
    return {"run": (giving(model, *(outputs or ["last_hidden_state"])), inputs)}


def _sentence():
    return {"input_ids": tokens(12), "attention_mask": torch.ones(1, 12, dtype=torch.int64)}


def swin():
    sizes = {"embed_dim": 32, "depths": [2, 1], "num_heads": [2, 2], "window_size": 4}
    return _signature("swin", {"pixel_values": image(32)}, image_size=32, **sizes)


def convnext():
    sizes = {"num_stages": 2, "hidden_sizes": [32, 64], "depths": [1, 1]}
    return _signature("convnextv2", {"pixel_values": image(32)}, initializer_range=0.1, **sizes)


def mobilevit():
    sizes = {"hidden_sizes": [32, 32, 32], "neck_hidden_sizes": [8, 8, 16, 16, 32, 32, 64]}
    return _signature("mobilevit", {"pixel_values": image(64)}, initializer_range=0.2, **sizes)


def detr():
    backbone = transformers.ResNetConfig(
        depths=[1, 1, 1, 1], hidden_sizes=[32, 64, 128, 256], out_features=["stage4"]
    )
    layers = {"encoder_layers": 2, "decoder_layers": 2, "init_std": 0.05}
    widths = {"d_model": 128, "encoder_ffn_dim": 256, "decoder_ffn_dim": 256}
    config = transformers.DetrConfig(backbone_config=backbone, **layers, **widths)
    model = transformers.DetrForObjectDetection(config)
    return {"detect": (giving(model, "logits", "pred_boxes"), {"pixel_values": image(128)})}


def deberta():
    relative = {"relative_attention": True, "position_buckets": 8, "pos_att_type": ["p2c", "c2p"]}
    return _signature("deberta-v2", _sentence(), **_TEXT, **relative)


def modernbert():
    marks = {"cls_token_id": 1, "sep_token_id": 2}
    return _signature("modernbert", _sentence(), local_attention=4, **_TEXT, **marks)


def clip():
    inputs = {**_sentence(), "pixel_values": image(32)}
    vision = {**_SMALL, "image_size": 32, "patch_size": 8}
    outputs = ("text_embeds", "image_embeds")
    return _signature("clip", inputs, *outputs, text_config=_TEXT, vision_config=vision)


def mamba():
    return _signature("mamba", {"input_ids": tokens(4)}, state_size=4, use_cache=False, **_TEXT)
