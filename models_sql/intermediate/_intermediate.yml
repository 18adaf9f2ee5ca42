models:
  - name: int_constructions
    description: One row per construction, in display order. All but `other` count for flexibility.
    config: &intermediate {materialized: view, schema: intermediate}
    data_tests:
      - grain: {arguments: {columns: [construction]}}

  - name: int_token_shares
    description: >
      One row per row of token_contributions, with |delta|, its share of the span's total (NULL where that is 0)
      and its rank in the span, from 1 for the smallest.
    config: *intermediate
    data_tests:
      - grain: {arguments: {columns: [pair_id, model, method, layer, similarity, magnitude_rank]}}

  - name: int_headline_layers
    description: One row per model, with its headline configuration. The default layer is the one before its last.
    config: *intermediate
    data_tests:
      - grain: {arguments: {columns: [model]}}

  - name: int_sentence_scores
    description: One row per sentence and configuration that has a score, with the sentence's lengths in tokens.
    config: *intermediate
    data_tests:
      - grain: {arguments: {columns: [pair_id, model, method, layer, similarity, aggregation]}}

  - name: int_role_values
    description: One row per source, linked idiom and role.
    config: *intermediate
    data_tests:
      - grain: {arguments: {columns: [source, idiom, role]}}

  - name: int_hits
    description: One row per hit, before corrections, with an id made from its idiom, sentence and place in it.
    config: *intermediate

  - name: int_uses
    description: One row per hit that was not rejected, with its corrected construction.
    config: *intermediate

  - name: int_word_states
    description: One row per set of features and kind of word, with the first of the language's states that it fits.
    config: *intermediate
    data_tests:
      - grain: {arguments: {columns: [features, kind]}}

  - name: int_governors
    description: One row per use and word that has dependents, with its kind of article and of added modifier.
    config: *intermediate

  - name: int_slot_values
    description: One row per use and slot, empty slots included.
    config: &stored {materialized: table, schema: intermediate}
    data_tests:
      - grain: {arguments: {columns: [corpus, occurrence_id, slot]}}

  - name: int_verb_values
    description: One row per use of a verbal idiom.
    config: *stored
    data_tests:
      - grain: {arguments: {columns: [corpus, occurrence_id]}}

  - name: int_figurative_counts
    description: One row per corpus, idiom and attested construction, with the expected number of figurative uses.
    config: *intermediate

  - name: int_figurative_flexibility
    description: One row per corpus and idiom found in it.
    config: *intermediate

  - name: int_norms
    description: One row per source, idiom as the source spells it, and measure. Participants' answers are averaged.
    config: *intermediate
    data_tests:
      - grain: {arguments: {columns: [source, norm_idiom, measure]}}

  - name: int_analysed_pairs
    description: One row per sentence of the headline condition, so that no mean runs across conditions.
    config: *intermediate

  - name: int_idiom_predictability
    description: One row per idiom, model and method.
    config: *intermediate
