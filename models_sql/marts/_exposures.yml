exposures:
  - name: decomposability_and_flexibility
    type: analysis
    owner: {name: idiometry}
    description: Correlations and searches of the score with flexibility, overall and by type.
    depends_on:
      - ref('idiom_decomposability')
      - ref('int_sentence_scores')
      - ref('flexibility')
      - ref('int_idiom_predictability')

  - name: decomposability_and_ratings
    type: analysis
    owner: {name: idiometry}
    description: Correlations and searches of the score with human ratings, and its reliability.
    depends_on:
      - ref('idiom_decomposability')
      - ref('int_sentence_scores')
      - ref('int_role_values')

  - name: usage_regressions
    type: analysis
    owner: {name: idiometry}
    description: Decomposability on predictability and frequency.
    depends_on:
      - ref('int_sentence_scores')
      - ref('predictability')
      - ref('flexibility')
      - ref('int_role_values')

  - name: profile_models
    type: analysis
    owner: {name: idiometry}
    description: Stepwise models of ratings on variational profiles, and the clusters of their predictors.
    depends_on:
      - ref('variational_profiles')
      - ref('norms')

  - name: pretraining
    type: analysis
    owner: {name: idiometry}
    description: The regression of trajectories on training and on the idiom.
    depends_on:
      - ref('trajectories')
      - ref('trajectory_predictors')
      - ref('checkpoints')

  - name: norm_prediction
    type: analysis
    owner: {name: idiometry}
    description: Predicted ratings for unrated idioms.
    depends_on:
      - ref('int_norms')
      - ref('stg_idiom_vectors')

  - name: figurative_uses
    type: analysis
    owner: {name: idiometry}
    description: Accuracy and calibration of the classifier of figurative uses.
    depends_on:
      - ref('figurative_validation')

  - name: report
    type: dashboard
    owner: {name: idiometry}
    description: out/report.html
    depends_on:
      - ref('idiom_measures')
      - ref('occurrences')
      - ref('construction_counts')
      - ref('trajectory_quartiles')
      - ref('provenance')
