-- What the analyses fill. The tables exist, empty, when nothing could be run.
-- models_sql/marts/_analyses.yml describes and tests them.

create or replace table correlations (
    analysis varchar,
    model varchar,
    method varchar,
    layer integer,
    similarity varchar,
    aggregation varchar,
    corpus varchar,
    source varchar,
    controls varchar,
    unit varchar,
    n integer,
    estimate double,
    ci_low double,
    ci_high double,
    p_value double,
    p_adjusted double
);

create or replace table correlation_points (
    analysis varchar,
    model varchar,
    method varchar,
    layer integer,
    similarity varchar,
    aggregation varchar,
    corpus varchar,
    source varchar,
    label varchar,
    x double,
    y double
);

create or replace table reliability (
    model varchar,
    method varchar,
    layer integer,
    similarity varchar,
    aggregation varchar,
    unit varchar,
    n integer,
    sentences integer,
    estimate double,
    ci_low double,
    ci_high double
);

create or replace table length_adjusted_scores (
    pair_id varchar,
    idiom varchar,
    model varchar,
    method varchar,
    score double,
    adjusted_score double
);

create or replace table skipped_analyses (
    analysis varchar,
    model varchar,
    method varchar,
    corpus varchar,
    source varchar,
    controls varchar,
    reason varchar,
    needs varchar
);
