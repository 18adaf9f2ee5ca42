models:
  - name: norms
    description: One row per source, linked idiom of the study and measure that has a value.
    data_tests:
      - grain: {arguments: {columns: [source, idiom, measure]}}
    columns:
      - &source {name: source, description: The norms' name in the study.}
      - &idiom {name: idiom, description: The idiom in idioms.}
      - {name: measure, description: The column's name in the source.}
      - {name: value, description: "The rating, on the source's scale."}
      - name: role
        description: >
          decomposability, familiarity, meaningfulness, literal_plausibility, predictability or flexibility.
          NULL for any other measure.
      - &norm_idiom {name: norm_idiom, description: The idiom as the source spells it.}
      - &source_order {name: source_order, description: The source's place in the study file.}
      - {name: answers, description: The participants' answers that value is the mean of. NULL if it was given as a mean.}

  - name: norm_sources
    description: One row per source of norms.
    data_tests:
      - grain: {arguments: {columns: [source]}}
    columns:
      - *source
      - *source_order
      - {name: roles, description: The roles that its measures have.}
      - {name: rated_idioms, description: Idioms in the source.}
      - {name: linked_idioms, description: Idioms of the study that are linked to one of them.}

  - name: norm_links
    description: One row per source and linked idiom of the study.
    data_tests:
      - grain: {arguments: {columns: [source, idiom]}}
    columns:
      - *source
      - *idiom
      - *norm_idiom
      - {name: rule, description: What made the link.}
      - name: idioms_sharing_rating
        description: Idioms of the study that link to this norm_idiom. They are one unit in an analysis of its ratings.

  - name: norm_near_misses
    description: One row per source, idiom and similar spelling that was not linked.
    data_tests:
      - grain: {arguments: {columns: [source, idiom, norm_idiom]}}
    columns:
      - *source
      - *idiom
      - *norm_idiom
      - {name: similarity, description: How alike the spellings are; higher is closer.}
      - {name: closeness_rank, description: 1 for the idiom's closest candidate in the source.}

  - name: norm_reliability
    description: One row per source and measure that was given for each participant.
    data_tests:
      - grain: {arguments: {columns: [source, measure]}}
    columns:
      - {name: source, description: The norms' name in the study.}
      - {name: measure, description: What was rated.}
      - {name: participants, description: People who gave an answer.}
      - {name: idioms, description: Idioms that got one.}
      - {name: answers_per_idiom, description: Their mean number of answers.}
      - {name: reliability, description: "Of the means, ICC(1, k): 1 - mean square within idioms / mean square between."}
