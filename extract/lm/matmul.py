"""Float32 matrix products by the fastest route.

On x86, torch multiplies through MKL, which runs at under half speed on AMD processors. oneDNN ships in
the same wheel and uses the full vector width on any make, in the same precision.
"""

import os

import torch
from torch import Tensor, nn
from transformers.activations import GELUActivation, NewGELUActivation
from transformers.pytorch_utils import Conv1D

# oneDNN lays a weight out for an expected number of input rows; any other number works too.
TYPICAL_ROWS = 512
# It compiles a kernel for each shape, and by default keeps 1,024 of them in each of two caches: half a
# gigabyte. Batches come in order of length, so only the latest shapes recur.
for _cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(_cache, "64")


def uses_onednn(tensor: Tensor) -> bool:
    return (
        tensor.device.type == "cpu"
        and tensor.dtype == torch.float32
        and torch.backends.cpu.get_cpu_capability().startswith("AVX")
        and bool(torch.backends.mkldnn.is_available())  # type: ignore[no-untyped-call]
    )


def linear(inputs: Tensor, weight: Tensor) -> Tensor:
    """`inputs @ weight.T`."""
    return _onednn_linear(inputs, weight, None) if uses_onednn(inputs) else inputs @ weight.T


class PackedLinear(nn.Module):
    """An `nn.Linear` whose weight is rearranged once, and not in every call, into oneDNN's layout."""

    def __init__(self, layer: nn.Linear | Conv1D) -> None:
        super().__init__()
        # GPT-2's Conv1D is a linear layer with its weight transposed.
        weight = (
            layer.weight.detach() if isinstance(layer, nn.Linear) else layer.weight.detach().T.contiguous()
        )
        self.weight = torch.ops.mkldnn._reorder_linear_weight(weight, TYPICAL_ROWS)
        self.bias = layer.bias
        self.applies_gelu = False

    def forward(self, inputs: Tensor) -> Tensor:
        return _onednn_linear(inputs, self.weight, self.bias, gelu=self.applies_gelu)


def speed_up_linear_layers(module: nn.Module) -> None:
    for name, child in module.named_children():
        if (
            isinstance(child, nn.Linear | Conv1D)
            and type(child) in (nn.Linear, Conv1D)
            and uses_onednn(child.weight)
        ):
            setattr(module, name, PackedLinear(child))
        elif isinstance(child, NewGELUActivation):  # The same function, in one pass and not eight
            setattr(module, name, nn.GELU(approximate="tanh"))
        else:
            speed_up_linear_layers(child)
    _fuse_gelu(module)


def _fuse_gelu(module: nn.Module) -> None:
    """In the feed-forward block of BERT and its kin, apply GELU while the product is still in the cache."""
    match dict(module.named_children()):
        case {"dense": PackedLinear() as dense, "intermediate_act_fn": GELUActivation(), **rest} if not rest:
            dense.applies_gelu = True
            module.intermediate_act_fn = nn.Identity()


def _onednn_linear(inputs: Tensor, weight: Tensor, bias: Tensor | None, *, gelu: bool = False) -> Tensor:
    activation, approximation = ("gelu", "none") if gelu else ("none", "")
    product: Tensor = torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, activation, [], approximation)
    return product
