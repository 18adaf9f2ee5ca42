-- What the analyses fill. The tables exist, empty, when nothing could be run.
-- models_sql/marts/_analyses.yml describes and tests them.

-- What a result is about. A column that does not apply to it is NULL.
{% set subject %}
    analysis varchar,
    model varchar,
    method varchar,
    layer integer,
    similarity varchar,
    aggregation varchar,
    corpus varchar,
    source varchar,
    response varchar,
    subset varchar,
    variant varchar,
    controls varchar,
    unit varchar,
{% endset %}

create or replace table correlations (
    {{ subject }}
    n integer,
    statistic varchar default 'spearman',
    estimate double,
    ci_low double,
    ci_high double,
    p_value double,
    p_adjusted double
);

create or replace table correlation_points ({{ subject }} label varchar, x double, y double);

create or replace table searches (
    {{ subject }}
    n integer,
    estimate double,
    ci_low double,
    ci_high double,
    p_value double,
    p_adjusted double,
    cv_estimate double,
    cv_low double,
    cv_high double,
    configurations integer,
    significant integer,
    significant_negative integer,
    surviving integer
);

create or replace table regressions (
    {{ subject }}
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
    {{ subject }}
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

create or replace table variance_inflation ({{ subject }} n integer, variable varchar, vif double);

create or replace table skipped_analyses ({{ subject }} reason varchar, needs varchar);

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

create or replace table predictor_clusters (
    corpus varchar,
    split integer,
    n integer,
    height double,
    left_members varchar[],
    right_members varchar[]
);

create or replace table predicted_norms (
    source varchar,
    idiom varchar,
    measure varchar,
    role varchar,
    value double,
    low double,
    high double
);

create or replace table prediction_accuracy (
    source varchar,
    measure varchar,
    role varchar,
    n integer,
    groups integer,
    spearman double,
    ci_low double,
    ci_high double,
    mean_error double,
    coverage double
);

create or replace table figurative_accuracy (
    idioms integer,
    examples integer,
    macro_f1 double,
    ci_low double,
    ci_high double,
    brier_score double,
    calibration_error double
);
