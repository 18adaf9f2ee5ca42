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
    response varchar,
    subset varchar,
    controls varchar,
    reason varchar,
    needs varchar
);

create or replace table regressions (
    analysis varchar,
    model varchar,
    method varchar,
    corpus varchar,
    source varchar,
    response varchar,
    subset varchar,
    unit varchar,
    n integer,
    term varchar,
    estimate double,
    std_error double,
    statistic double,
    ci_low double,
    ci_high double,
    p_value double,
    p_adjusted double,
    is_after_selection boolean default false
);

create or replace table regression_models (
    analysis varchar,
    model varchar,
    method varchar,
    corpus varchar,
    source varchar,
    response varchar,
    subset varchar,
    unit varchar,
    n integer,
    estimator varchar,
    r_squared double,
    corrected_r_squared double,
    fixed_corrected_r_squared double,
    p_value double,
    p_adjusted double,
    outliers varchar[],
    notes varchar[]
);

create or replace table predictor_clusters (
    corpus varchar,
    split integer,
    n integer,
    height double,
    left_members varchar[],
    right_members varchar[]
);
