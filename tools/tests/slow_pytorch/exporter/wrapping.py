"""What makes a model or a function fit for the exporter."""

import torch


class Call(torch.nn.Module):
    """Calls `function(*parts, **inputs)`. The parts are modules, whose weights are exported."""

    def __init__(self, function, *parts):
        super().__init__()
        self.function, self.parts = function, torch.nn.ModuleList(parts)

    def forward(self, **inputs):
        return self.function(*self.parts, **inputs)


def giving(model, *outputs, **settings):
    """A model of `transformers` that gives only these outputs."""

    def call(model, **inputs):
        result = model(**inputs, **settings)
        return {name: result[name] for name in outputs}

    return Call(call, model)


def tokens(count):
    return torch.randint(3, 90, (1, count))


def image(side):
    return torch.randn(1, 3, side, side)
