"""The work, downloads, disk and requests that a run has ahead of it."""

from dataclasses import asdict, replace
from pathlib import Path

import polars as pl

from idiometry.extract.lm.weights import Weights, download_size
from idiometry.flows.corpora import plan_corpus
from idiometry.flows.counts import plan_index, plan_sketch_engine
from idiometry.flows.embedded.figurative import plan_figurative
from idiometry.flows.embedded.predictions import plan_idiom_vectors
from idiometry.flows.encodings import plan_encodings
from idiometry.flows.inputs import Inputs
from idiometry.flows.profiles import plan_vectors
from idiometry.flows.surprisals import plan_surprisals
from idiometry.flows.trajectories import plan_trajectories
from idiometry.flows.work import Work


def plan(folder: Path) -> pl.DataFrame:
    inputs = Inputs(folder, may_download=False)
    study, work = inputs.study, []
    for section in study.corpora:
        if section.sketch_engine:
            work.append(plan_sketch_engine(inputs, section))
        elif section.name in inputs.corpora:
            work.append(plan_corpus(inputs, section.name))
            if section.vectors:
                work.append(plan_vectors(inputs, section.name))
    work += [plan_index(inputs, section) for section in study.indexes]
    if (pairs := inputs.pairs) is not None:
        work += [
            _with_download(plan_encodings(each, pairs, study, inputs.parts), each)
            for each in inputs.weights.values()
        ]
        work += [
            _with_download(plan_surprisals(inputs, name), each)
            for name, each in inputs.causal_weights.items()
        ]
        work += [
            plan_trajectories(each, inputs.checkpoints[each.label], pairs, inputs.parts)
            for each in study.checkpoints
        ]
    planners = {"predictions": plan_idiom_vectors, "figurative": plan_figurative}
    undownloaded = dict(inputs.embedders)
    for name, planner in planners.items():
        for model in study.sentence_encoders(name):
            ahead, weights = planner(inputs, model), undownloaded.pop(model, None)
            work.append(_with_download(ahead, weights) if weights else ahead)
    work.append(Work("warehouse", "dbt, analyses and report", "builds", 1, 1, disk_bytes=None))
    return pl.DataFrame(map(asdict, work), infer_schema_length=None)


def _with_download(work: Work, weights: Weights) -> Work:
    size = 0 if weights.identity else download_size(weights.name)
    return replace(work, download_bytes=size, disk_bytes=size)
