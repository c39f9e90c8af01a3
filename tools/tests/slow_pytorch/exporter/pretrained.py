"""Published models with their own weights, cut to two layers and given small inputs.

Each function gives the model's signatures: by key, a module and its inputs by name.
"""

import torch
import transformers
from wrapping import Call, giving, image, tokens


def dinov2():
    model = transformers.AutoModel.from_pretrained("facebook/dinov2-small", num_hidden_layers=2)
    return {"embed": (giving(model, "pooler_output"), {"pixel_values": image(56)})}


def whisper():
    model = transformers.WhisperForConditionalGeneration.from_pretrained(
        "openai/whisper-tiny", encoder_layers=2, decoder_layers=2
    )
    encoder = model.model.encoder
    model.config.max_source_positions = 50  # One second of the thirty.
    positions = encoder.embed_positions.weight[:50].clone()
    encoder.embed_positions = torch.nn.Embedding.from_pretrained(positions)

    def decode(model, heard, ids):
        return model(encoder_outputs=(heard,), decoder_input_ids=ids, use_cache=False).logits

    sound = {"input_features": torch.randn(1, 80, 100)}
    return {
        "encode": (giving(encoder, "last_hidden_state"), sound),
        "decode": (Call(decode, model), {"heard": torch.randn(1, 50, 384), "ids": tokens(6)}),
    }


def wav2vec2():
    model = transformers.AutoModelForCTC.from_pretrained(
        "facebook/wav2vec2-base-960h", num_hidden_layers=2
    )
    return {"transcribe": (giving(model, "logits"), {"input_values": torch.randn(1, 4000)})}


def t5():
    model = transformers.T5ForConditionalGeneration.from_pretrained(
        "google-t5/t5-small", num_layers=2, num_decoder_layers=2
    )
    inputs = {
        "input_ids": tokens(12),
        "attention_mask": torch.ones(1, 12, dtype=torch.int64),
        "decoder_input_ids": tokens(5),
    }
    return {"translate": (giving(model, "logits", use_cache=False), inputs)}


def distilgpt2():
    model = transformers.AutoModelForCausalLM.from_pretrained("distilbert/distilgpt2", n_layer=2)
    return {"predict": (giving(model, "logits", use_cache=False), {"input_ids": tokens(8)})}
