"""Turns a prompt into tokens for the C program, and the program's tokens into text.

It runs in the exporter's environment, which has the model's tokenizer and PyTorch.
"""

import subprocess
import sys
from typing import Any

import numpy as np
import transformers


def _stream_answer(command: list[str], tokenizer: Any) -> list[int]:
    answer = []
    streamer = transformers.TextStreamer(tokenizer, skip_special_tokens=True)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program:
        for line in program.stdout or ():
            answer.append(int(line))
            streamer.put(np.array(answer[-1:]))
    if program.returncode != 0:
        sys.exit(program.returncode)
    streamer.end()
    return answer


def _pytorch_answer(checkpoint: str, prompt: list[int], most_tokens: int) -> list[int]:
    import torch

    model = transformers.AutoModelForCausalLM.from_pretrained(checkpoint, dtype=torch.float32)
    tokens = torch.tensor([prompt])
    whole = model.generate(
        tokens, attention_mask=torch.ones_like(tokens), max_new_tokens=most_tokens, do_sample=False
    )
    return [int(token) for token in whole[0, len(prompt) :]]


def main(checkpoint: str, program: str, model: str, threads: str, most: str, mode: str) -> None:
    """The prompt is the standard input. `mode` is `compare` or `answer`."""
    transformers.logging.disable_progress_bar()
    tokenizer = transformers.AutoTokenizer.from_pretrained(checkpoint)
    turn = {"role": "user", "content": sys.stdin.buffer.read().decode(errors="replace")}
    prompt = tokenizer.apply_chat_template([turn], add_generation_prompt=True)["input_ids"]
    tokens = map(str, [tokenizer.eos_token_id, *prompt])
    answer = _stream_answer([program, model, threads, most, *tokens], tokenizer)
    if mode == "compare":
        expected = _pytorch_answer(checkpoint, prompt, len(answer))
        if answer != expected:
            sys.exit(f"PyTorch's answer differs:\n{tokenizer.decode(expected)}")
        print(f"All {len(answer)} tokens equal PyTorch's.")


if __name__ == "__main__":
    main(*sys.argv[1:])
