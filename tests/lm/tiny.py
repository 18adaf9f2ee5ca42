import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer, BertConfig, BertForMaskedLM

from idiometry.extract.lm.weights import locate
from tests.lm.examples import BERT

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


def save_tiny_encoder(folder, model_class=BertForMaskedLM, config_class=BertConfig, **settings):
    """A small random model, with BERT's tokenizer."""
    tokenizer = AutoTokenizer.from_pretrained(locate(BERT).path)
    shape = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "initializer_range": 0.3}
    config = config_class(vocab_size=len(tokenizer), pad_token_id=0, **shape, **settings)
    with torch.random.fork_rng():
        torch.manual_seed(0)
        model_class(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder
