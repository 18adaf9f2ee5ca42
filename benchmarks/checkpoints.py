"""One checkpoint of gpt2 on the 527 IMPLI pairs, and the regression at the paper's size."""

from benchmarks.encoders import multiplication_rates
from benchmarks.measuring import command_cost, seconds, show
from idiometry.extract.datasets.pairs import read_impli
from idiometry.extract.languages import load_language
from idiometry.extract.lm.causal import CausalModel
from idiometry.extract.lm.weights import locate
from idiometry.flows.encodings import items_of
from tests.lm.plain_causal import PlainCausal

PLAIN_SAMPLE_STEP = 5
# 527 sentences of 381 idioms, two models of 33 layers, 100 checkpoints each
REGRESSION = """
from idiometry.warehouse.analysis import acquisition
from idiometry.warehouse.database import connect
with connect() as database:
    database.execute('''
        create table settings as select 0 as seed;
        create table checkpoints as
        select model::varchar as model, step, true as is_analysed from range(2) a(model), range(100) b(step);
        create table trajectory_predictors as
        select
            pair_id::varchar as pair_id, (pair_id % 381)::varchar as idiom, model::varchar as model,
            random() as log_frequency, random() as decomposability
        from range(527) a(pair_id), range(2) b(model);
        create table trajectories as
        select
            pair_id, idiom, model, step, layer,
            random() as cosine, (hash(pair_id, step) % 99)::double as surprisal_bits
        from trajectory_predictors join checkpoints using (model), range(33) c(layer);
    ''')
    assert acquisition.analyse(database).rows["regression_models"][1]["n"] == 527 * 2 * 100 * 33
"""


def main() -> None:
    items, weights = items_of(read_impli(load_language("en"))), locate("openai-community/gpt2")
    plain, model = PlainCausal(weights.path), CausalModel(weights)
    tokens = sum(plain.ids(text).numel() for item in items for text in (item.sentence, item.paraphrase))
    in_spans = sum(
        plain.ids(item.sentence[item.span_start - bool(item.span_start) : item.span_end]).numel() - 1
        for item in items
    )
    body = sum(each.numel() for each in plain.model.transformer.h.parameters())
    operations = 2 * (body * tokens + plain.model.lm_head.weight.numel() * in_spans)
    ours = seconds(lambda: model.read(items))
    show("a checkpoint, s", ours)
    for route, rate in multiplication_rates().items():
        show(
            f"  over the floor by {route}",
            ours * rate / operations,
            at_most=1.3 if route == "torch.matmul" else None,
        )
    sample = items[::PLAIN_SAMPLE_STEP]
    loop = (
        seconds(lambda: [(plain.cosines(each), plain.surprisal_bits(each)) for each in sample])
        * len(items)
        / len(sample)
    )
    show(f"the plain loop, scaled from {len(sample)} pairs, s", loop)
    show("  ours over that", ours / loop, at_most=0.5)
    cost = command_cost(["-c", REGRESSION])
    show("both regressions on 3.5M rows, s", cost.seconds)
    show("  peak memory, GB", cost.peak_gb, at_most=4)


if __name__ == "__main__":
    main()
