models:
  - name: settings
    description: One row, with the study's settings.
    data_tests: [one_row]
    columns:
      - {name: title, description: The study's title.}
      - {name: notice, description: A remark shown at the top of the report.}
      - {name: language, description: The language's code.}
      - {name: headline_model, description: The encoder of idiom_measures. NULL without one.}
      - {name: headline_method, description: The method of idiom_measures.}
      - {name: headline_layer, description: "The headline model's layer: as set, or else the one before its last."}
      - {name: headline_similarity, description: The similarity that the analyses use.}
      - {name: headline_aggregation, description: The aggregation that the analyses use.}
      - {name: headline_corpus, description: The corpus of idiom_measures. NULL without one.}
      - {name: headline_index, description: "The first n-gram index, which serves checkpoints that name none."}
      - {name: headline_condition, description: The condition whose sentences give an idiom's measures. NULL without any.}
      - {name: min_frequency, description: Uses that an idiom needs to enter an analysis of flexibility.}
      - {name: min_profile_frequency, description: Uses that an idiom needs to enter a model of its profile.}
      - {name: seed, description: The seed of all resampling.}

  - name: idioms
    description: One row per idiom. The user's further columns follow those listed.
    data_tests:
      - grain: {arguments: {columns: [idiom]}}
    columns:
      - &idiom {name: idiom, description: "The citation form, as first typed."}
      - &idiom_type {name: idiom_type, description: "Category of the head: VP, PP, NP, ADJP, ADVP, S or OTHER."}
      - {name: pattern, description: What corpora were searched for.}
      - {name: idiom_words, description: "Length of the citation form, in words between spaces."}

  - name: pairs
    description: One row per sentence. The user's further columns follow those listed.
    data_tests:
      - grain: {arguments: {columns: [pair_id]}}
    columns:
      - {name: pair_id, description: Stable when rows are added or reordered.}
      - name: idiom
        description: The idiom that the sentence uses.
        data_tests:
          - relationships: {arguments: {to: ref('idioms'), field: idiom}}
      - {name: sentence, description: The sentence with the idiom.}
      - {name: span, description: The idiom's words in the sentence.}
      - {name: span_start, description: "Where the span starts, in characters from 0."}
      - {name: paraphrase, description: The sentence with the span's meaning in its place. NULL without a gloss.}
      - {name: source_file, description: The file that the row came from.}
      - {name: source_line, description: "Its line there, from 1."}
      - name: differs_outside_span
        description: Whether the paraphrase also changes letters before or after the span. NULL without one.

  - name: idiom_measures
    description: >
      One row per idiom, with the headline value of every measure: the headline model, method, layer, similarity,
      aggregation and corpus. Each human value comes from the first source that has its role.
    data_tests:
      - grain: {arguments: {columns: [idiom]}}
    columns:
      - *idiom
      - *idiom_type
      - {name: scored_sentences, description: Sentences behind decomposability.}
      - {name: decomposability, description: Mean of decomposability.score over the idiom's sentences.}
      - name: adjusted_decomposability
        description: Mean of length_adjusted_scores.adjusted_score, in the same unit. NULL in a study too small to fit it.
      - {name: predictability, description: "Mean of predictability.log_prob, in nats."}
      - {name: frequency, description: "Uses in the corpus. 0 if never found, NULL without a corpus."}
      - {name: per_million, description: Uses per million words.}
      - {name: entropy_bits, description: "Syntactic flexibility: flexibility.entropy_bits."}
      - {name: corrected_entropy_bits, description: "The same with the Miller-Madow correction, in bits."}
      - {name: relative_entropy, description: "entropy_bits / log2(5), from 0 to 1."}
      - {name: meets_threshold, description: Whether the idiom has enough uses for the analyses of flexibility.}
      - {name: figurative_frequency, description: The expected number of figurative uses.}
      - {name: figurative_entropy_bits, description: "entropy_bits over figurative uses, in bits."}
      - {name: ngram_frequency, description: ngram_frequencies.count in the first index.}
      - {name: lexical_entropy, description: "variational_profiles.lexical_entropy, from 0 to 1."}
      - {name: morphological_entropy, description: "variational_profiles.morphological_entropy, from 0 to 1."}
      - {name: verbal_morphological_entropy, description: "variational_profiles.verbal_morphological_entropy, from 0 to 1."}
      - {name: articles_entropy, description: "variational_profiles.articles_entropy, from 0 to 1."}
      - {name: modifiers_entropy, description: "variational_profiles.modifiers_entropy, from 0 to 1."}
      - {name: verbal_modifiers_entropy, description: "variational_profiles.verbal_modifiers_entropy, from 0 to 1."}
      - {name: order_entropy, description: "variational_profiles.order_entropy, from 0 to 1."}
      - {name: ppmi_similarity, description: "variational_profiles.ppmi_similarity, a cosine."}
      - {name: plmi_similarity, description: "variational_profiles.plmi_similarity, a cosine."}
      - {name: human_decomposability, description: "Rated decomposability, on the source's scale."}
      - {name: human_familiarity, description: "Rated familiarity, on the source's scale."}
      - {name: human_meaningfulness, description: "Rated meaningfulness, on the source's scale."}
      - {name: human_literal_plausibility, description: "Rated literal plausibility, on the source's scale."}
      - {name: human_predictability, description: "Human predictability, on the source's scale."}
      - {name: human_flexibility, description: "Rated flexibility, on the source's scale."}
      - {name: predicted_decomposability, description: "predicted_norms.value. NULL where people rated it."}
      - {name: predicted_familiarity, description: "predicted_norms.value. NULL where people rated it."}
      - {name: predicted_meaningfulness, description: "predicted_norms.value. NULL where people rated it."}
      - {name: predicted_literal_plausibility, description: "predicted_norms.value. NULL where people rated it."}
      - {name: predicted_predictability, description: "predicted_norms.value. NULL where people rated it."}
      - {name: predicted_flexibility, description: "predicted_norms.value. NULL where people rated it."}

  - name: provenance
    description: One row per recorded fact about the inputs, models, settings and software.
    data_tests:
      - grain: {arguments: {columns: [category, name, property], nullable: [value]}}
    columns:
      - {name: category, description: The kind of thing.}
      - {name: name, description: Which one.}
      - {name: property, description: "What is recorded of it, such as a hash, revision or version."}
      - {name: value, description: "The value, as text."}

  - name: left_out_rows
    description: One row per row of an input file that could not be used, and was allowed to be left out.
    data_tests:
      - grain: {arguments: {columns: [file, line, reason]}}
    columns:
      - {name: file, description: The file.}
      - {name: line, description: "The line there, from 1."}
      - {name: reason, description: Why the row was left out.}
