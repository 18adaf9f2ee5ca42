sources:
  - name: analysis
    schema: main
    description: >
      Tables that warehouse/analysis computes from the marts. They are tested, and what depends on them is built,
      in a second dbt step.
    tables:
      - name: correlations
        description: One row per test. A column that does not apply to the test is NULL.
        data_tests:
          - grain:
              arguments:
                columns: [analysis]
                nullable: &subject [model, method, layer, similarity, aggregation, corpus, source, response, subset, variant, controls, unit]
          - holds:
              arguments:
                condition: estimate between -1 and 1 and ci_low <= ci_high and p_value between 0 and 1
        columns:
          - &analysis {name: analysis, description: "The question, such as decomposability_vs_flexibility."}
          - &model {name: model, description: The language model.}
          - &method {name: method, description: standard or published.}
          - &layer {name: layer, description: The score's layer.}
          - &similarity {name: similarity, description: The score's similarity.}
          - &aggregation {name: aggregation, description: The score's aggregation.}
          - &corpus {name: corpus, description: The corpus or index that counts come from.}
          - &source {name: source, description: The norms that ratings come from.}
          - &response {name: response, description: The measure that a regression explains.}
          - &subset {name: subset, description: The idioms that take part. NULL for all.}
          - &variant {name: variant, description: "Which of the analysis's further tests this is. NULL for the main one."}
          - &controls {name: controls, description: "What is held constant, with commas between. NULL if nothing is."}
          - &unit {name: unit, description: "What n counts. idiom is the default, and sentence the paper's way."}
          - &n {name: "n", description: Units in the test.}
          - {name: statistic, description: spearman or pearson.}
          - &estimate {name: estimate, description: "The correlation, partial where there are controls. From -1 to 1."}
          - &ci_low
            name: ci_low
            description: Lower end of its 95% interval, from resampling the units. Within a search, from Fisher's z.
          - &ci_high {name: ci_high, description: Its upper end.}
          - &p_value {name: p_value, description: "Two-sided, from t with n - 2 - (independent controls) degrees of freedom."}
          - &p_adjusted
            name: p_adjusted
            description: >
              In a search, the share of 10,000 permutations whose strongest correlation is as strong. Elsewhere Holm's
              correction over the tests of the question. NULL for a single test, and for the paper's way.

      - name: correlation_points
        description: One row per unit of each main correlation. These are the points of the report's plots.
        data_tests:
          - grain:
              arguments:
                columns: [analysis, label]
                nullable: *subject
        columns:
          - *analysis
          - *model
          - *method
          - *layer
          - *similarity
          - *aggregation
          - *corpus
          - *source
          - *response
          - *subset
          - *variant
          - *controls
          - *unit
          - {name: label, description: "The idiom; in an analysis of ratings, as their source spells it."}
          - {name: x, description: The measure that the analysis names first.}
          - {name: "y", description: The measure that it names second.}

      - name: searches
        description: One row per search over all configurations of all models, with the strongest configuration.
        data_tests:
          - grain:
              arguments:
                columns: [analysis]
                nullable: *subject
        columns:
          - *analysis
          - *model
          - *method
          - *layer
          - *similarity
          - *aggregation
          - *corpus
          - *source
          - *response
          - *subset
          - *variant
          - *controls
          - *unit
          - *n
          - *estimate
          - *ci_low
          - *ci_high
          - *p_value
          - *p_adjusted
          - name: cv_estimate
            description: >
              The mean correlation in held-out idioms of the configuration that the others favour, over 40 repeats of 5
              folds. It has the sign of estimate if the direction holds up. From -1 to 1.
          - {name: cv_low, description: "Lower end of an approximate 95% interval, from Fisher's z at n."}
          - {name: cv_high, description: Its upper end.}
          - {name: configurations, description: Configurations tested.}
          - {name: significant, description: Those with p_value under 0.05.}
          - {name: significant_negative, description: Those of them with a negative estimate.}
          - {name: surviving, description: Those with p_adjusted under 0.05.}

      - name: regressions
        description: One row per term of a regression.
        data_tests:
          - grain:
              arguments:
                columns: [analysis, term]
                nullable: *subject
        columns:
          - *analysis
          - *model
          - *method
          - *layer
          - *similarity
          - *aggregation
          - *corpus
          - *source
          - *response
          - *subset
          - *variant
          - *controls
          - *unit
          - *n
          - {name: term, description: "A predictor, or a product of two with a colon between."}
          - {name: estimate, description: "Its coefficient, on the scale that regression_models.estimator implies."}
          - {name: std_error, description: The coefficient's standard error.}
          - {name: statistic, description: estimate / std_error.}
          - {name: ci_low, description: Lower end of its 95% interval.}
          - {name: ci_high, description: Its upper end.}
          - {name: p_value, description: Two-sided.}
          - {name: p_adjusted, description: "Holm's correction over the models of one analysis, where it has several."}
          - {name: is_after_selection, description: "True if the terms were chosen on the same data, which makes p too small."}

      - name: regression_models
        description: One row per regression.
        data_tests:
          - grain:
              arguments:
                columns: [analysis]
                nullable: *subject
        columns:
          - *analysis
          - *model
          - *method
          - *layer
          - *similarity
          - *aggregation
          - *corpus
          - *source
          - *response
          - *subset
          - *variant
          - *controls
          - *unit
          - *n
          - {name: estimator, description: The kind of model and of standard error.}
          - {name: r_squared, description: "The share of variance explained, on the units that were kept."}
          - name: corrected_r_squared
            description: r_squared less its optimism over 200 bootstrap runs of the whole procedure. It can be negative.
          - {name: fixed_corrected_r_squared, description: "The same with the final units and terms taken as given."}
          - {name: p_value, description: The share of permutations of the response in which the procedure fits as well.}
          - {name: p_adjusted, description: Holm's correction over the models of the analysis.}
          - {name: outliers, description: Units that were removed for a studentised residual over 2.5.}
          - {name: notes, description: "What else was left out, and why."}

      - name: variance_inflation
        description: One row per analysis of several measures, and measure.
        data_tests:
          - grain:
              arguments:
                columns: [analysis, variable]
                nullable: *subject
        columns:
          - *analysis
          - *model
          - *method
          - *layer
          - *similarity
          - *aggregation
          - *corpus
          - *source
          - *response
          - *subset
          - *variant
          - *controls
          - *unit
          - *n
          - {name: variable, description: The measure.}
          - {name: vif, description: "1 / (1 - R²) of its regression on the other measures. At least 1."}

      - name: skipped_analyses
        description: One row per test that was not run. Only `analysis` is filled where a whole input is absent.
        data_tests:
          - grain:
              arguments:
                columns: [analysis]
                nullable: *subject
        columns:
          - *analysis
          - *model
          - *method
          - *layer
          - *similarity
          - *aggregation
          - *corpus
          - *source
          - *response
          - *subset
          - *variant
          - *controls
          - *unit
          - {name: reason, description: Why it was not run.}
          - {name: needs, description: What it would take.}

      - name: reliability
        description: One row per model and method, for the headline score.
        data_tests:
          - grain: {arguments: {columns: [model, method]}}
        columns:
          - *model
          - *method
          - *layer
          - *similarity
          - *aggregation
          - *unit
          - {name: "n", description: Idioms with at least two scored sentences.}
          - {name: sentences, description: Their sentences.}
          - name: estimate
            description: >
              Agreement between sentences of one idiom: the one-way intraclass correlation of the scores' ranks,
              (MSB - MSW) / (MSB + (k0 - 1) MSW). At most 1.
          - *ci_low
          - *ci_high

      - name: length_adjusted_scores
        description: One row per sentence, model and method, for the headline score.
        data_tests:
          - grain: {arguments: {columns: [pair_id, model, method]}}
        columns:
          - {name: pair_id, description: The sentence in pairs.}
          - {name: idiom, description: The idiom in idioms.}
          - *model
          - *method
          - {name: score, description: The headline decomposability.score.}
          - name: adjusted_score
            description: >
              The mean score plus the residual of its least-squares fit on span_tokens, sentence_tokens and
              length_difference. In the score's unit; it can be negative.

      - name: predictor_clusters
        description: One row per corpus and split of the DIANA dendrogram of the profile's predictors.
        data_tests:
          - grain: {arguments: {columns: [corpus, split]}}
        columns:
          - *corpus
          - {name: split, description: "From 1, for the widest."}
          - *n
          - {name: height, description: "The greatest 1 - rho² within the cluster that is split, from 0 to 1."}
          - {name: left_members, description: The predictors on one side.}
          - {name: right_members, description: Those on the other.}

      - name: predicted_norms
        description: One row per unrated idiom and measure. These are predictions, and never enter norms.
        data_tests:
          - grain: {arguments: {columns: [idiom, measure]}}
          - holds: {arguments: {condition: value between low and high}}
        columns:
          - &taught {name: source, description: The first norms that have the measure.}
          - {name: idiom, description: The idiom in idioms.}
          - &measure {name: measure, description: The measure in those norms.}
          - &role {name: role, description: "Its role, if any."}
          - {name: value, description: "The prediction, on the source's scale."}
          - {name: low, description: "Lower end of its 90% interval: value plus the 5th percentile of the held-out errors."}
          - {name: high, description: Its upper end.}

      - name: prediction_accuracy
        description: One row per predicted measure, from ten-fold cross-validation.
        data_tests:
          - grain: {arguments: {columns: [measure]}}
        columns:
          - *taught
          - *measure
          - *role
          - {name: "n", description: Rated idioms.}
          - {name: groups, description: "Groups of near-duplicate idioms, each of which stays in one fold."}
          - {name: spearman, description: "Of held-out predictions and ratings, from -1 to 1."}
          - *ci_low
          - *ci_high
          - {name: mean_error, description: "The mean absolute error, on the source's scale."}
          - {name: coverage, description: The share of ratings within their 90% interval.}

      - name: figurative_accuracy
        description: One row if figurative uses were learned, from cross-validation over idioms.
        data_tests:
          - grain: {arguments: {columns: [idioms]}}
        columns:
          - {name: idioms, description: Labelled idioms.}
          - {name: examples, description: Their labelled uses that were learned from.}
          - {name: macro_f1, description: "The mean of both labels' F1 at a probability of 0.5, from 0 to 1."}
          - *ci_low
          - *ci_high
          - {name: brier_score, description: "The mean of (probability - label)², from 0 to 1."}
          - {name: calibration_error, description: "The mean gap between probability and share, over ten bins."}
