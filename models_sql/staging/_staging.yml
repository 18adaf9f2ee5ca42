# Staging only renames. Each grain is tested on the mart that the rows reach unaggregated.
models:
  - name: stg_settings
    description: One row.
    config: &staging {materialized: view, schema: staging}
  - name: stg_idioms
    description: One row per idiom.
    config: *staging
  - name: stg_idiom_extras
    description: One row per idiom that has further columns.
    config: *staging
  - name: stg_pairs
    description: One row per sentence.
    config: *staging
  - name: stg_pair_extras
    description: One row per sentence that has further columns.
    config: *staging
  - name: stg_encodings
    description: One row per sentence, model and method.
    config: *staging
  - name: stg_token_contributions
    description: One row per masked token, model, method, layer and similarity.
    config: *staging
  - name: stg_corpus_files
    description: One row per file of a corpus.
    config: *staging
  - name: stg_occurrences
    description: One row per use of an idiom in a corpus.
    config: *staging
  - name: stg_norms
    description: One row per source, idiom as the source spells it, measure and participant.
    config: *staging
  - name: stg_norm_links
    description: One row per source and linked idiom.
    config: *staging
  - name: stg_norm_near_misses
    description: One row per source, unlinked idiom and candidate.
    config: *staging
  - name: stg_provenance
    description: One row per recorded fact.
    config: *staging
  - name: stg_corpora
    description: One row per corpus.
    config: *staging
  - name: stg_given_counts
    description: One row per corpus, idiom and construction that was counted elsewhere.
    config: *staging
  - name: stg_corrections
    description: One row per corpus and corrected hit.
    config: *staging
  - name: stg_left_out_rows
    description: One row per unused row of an input file.
    config: *staging
  - name: stg_idiom_shapes
    description: One row per idiom.
    config: *staging
  - name: stg_idiom_slots
    description: One row per idiom and slot.
    config: *staging
  - name: stg_language_states
    description: One row per kind of word and state that the language allows it.
    config: *staging
  - name: stg_language_auxiliaries
    description: One row per auxiliary that adds to a verb's morphology.
    config: *staging
  - name: stg_head_frequencies
    description: One row per corpus and idiom found in it.
    config: *staging
  - name: stg_constituent_similarities
    description: One row per corpus, idiom and fixed content word.
    config: *staging
  - name: stg_cql_queries
    description: One row per idiom and construction that it can have.
    config: *staging
  - name: stg_ngram_counts
    description: One row per index, idiom and form.
    config: *staging
  - name: stg_checkpoints
    description: One row per checkpoint.
    config: *staging
  - name: stg_readings
    description: One row per sentence and checkpoint.
    config: *staging
  - name: stg_word_surprisals
    description: One row per word of a sentence, and model.
    config: *staging
  - name: stg_word_frequencies
    description: One row per corpus and word of the sentences.
    config: *staging
  - name: stg_gaps
    description: One row per thing that the run could not get.
    config: *staging
  - name: stg_idiom_vectors
    description: One row per idiom of the study or its norms, and model.
    config: *staging
  - name: stg_figurative_probabilities
    description: One row per scored use.
    config: *staging
  - name: stg_figurative_validation
    description: One row per labelled use that was learned from.
    config: *staging
  - name: stg_refusals
    description: One row per extraction that had too little to work on.
    config: *staging
