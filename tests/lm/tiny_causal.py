import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

from idiometry.extract.lm.weights import locate

PYTHIA, DISTILGPT2 = "EleutherAI/pythia-70m", "distilbert/distilgpt2"


def save_tiny_causal(folder, kind="olmo2", seed=0, **options):
    """A small random model of an architecture, with Pythia's tokenizer."""
    tokenizer = AutoTokenizer.from_pretrained(locate(PYTHIA).path)
    shape = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 4, "num_attention_heads": 2}
    config = AutoConfig.for_model(
        kind,
        vocab_size=len(tokenizer),
        initializer_range=0.3,
        max_position_embeddings=128,
        eos_token_id=0,
        **shape,
    )
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        AutoModelForCausalLM.from_config(config).save_pretrained(folder, **options)
    tokenizer.save_pretrained(folder)
    return folder
