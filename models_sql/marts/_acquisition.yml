models:
  - name: checkpoints
    description: One row per sampled checkpoint.
    data_tests:
      - grain: {arguments: {columns: [model, step]}}
    columns:
      - &model {name: model, description: The causal model's name in the study.}
      - &step {name: step, description: The training step.}
      - {name: name, description: Its branch or folder.}
      - {name: identity, description: "Its commit, or a hash of its files."}
      - {name: index_name, description: The index of the model's pretraining data. NULL without one.}
      - {name: copy_of, description: "An earlier checkpoint with the same weights, in all shards or in some."}
      - {name: failure, description: "Why it could not be read, if so."}
      - {name: is_analysed, description: False for a copy or a failure.}

  - name: trajectories
    description: One row per sentence, checkpoint and layer.
    data_tests:
      - grain: {arguments: {columns: [pair_id, model, step, layer]}}
    columns:
      - &pair {name: pair_id, description: The sentence in pairs.}
      - &idiom {name: idiom, description: The idiom in idioms.}
      - *model
      - *step
      - &layer {name: layer, description: 0 is the embeddings.}
      - name: cosine
        description: Of the mean token states of sentence and paraphrase, without the beginning of text. From -1 to 1.
      - {name: surprisal_bits, description: "Mean of -log2 p over the span's tokens. The same at every layer."}

  - name: trajectory_predictors
    description: One row per sentence and causal model.
    data_tests:
      - grain: {arguments: {columns: [pair_id, model]}}
    columns:
      - *pair
      - *idiom
      - *model
      - {name: log_frequency, description: "ln(1 + count) in the model's index or, without one, in the headline corpus."}
      - {name: mean_surprisal_bits, description: Mean of surprisal_bits over the analysed checkpoints.}
      - {name: decomposability, description: The sentence's headline score.}

  - name: trajectory_quartiles
    description: One row per causal model, predictor, quartile, layer and analysed checkpoint.
    data_tests:
      - grain: {arguments: {columns: [model, predictor, quartile, layer, step]}}
    columns:
      - *model
      - {name: predictor, description: "frequency, surprisal or decomposability."}
      - {name: quartile, description: "Of the sentences, from 1 for the lowest values."}
      - *layer
      - *step
      - {name: sentences, description: Sentences in the quartile.}
      - {name: cosine, description: The mean of their trajectories.cosine.}

  - name: word_surprisal
    description: One row per word of a sentence, and causal model. A word is what stands between spaces.
    data_tests:
      - grain: {arguments: {columns: [pair_id, model, word_number]}}
    columns:
      - *pair
      - *idiom
      - *model
      - {name: word_number, description: From 1.}
      - {name: word, description: "As written, with its punctuation."}
      - {name: word_start, description: "Where it starts, in characters from 0."}
      - {name: is_in_span, description: Whether it is part of the idiom's span.}
      - {name: surprisal_bits, description: "The sum of -log2 p over its tokens, its punctuation included."}
      - {name: word_length, description: Its letters and digits.}
      - {name: zipf, description: "log10(10⁹ (count + 1) / (tokens + types)) in the headline corpus, whatever the case."}

  - name: ngram_counts
    description: One row per index, idiom and surface form.
    data_tests:
      - grain: {arguments: {columns: [index_name, idiom, form]}}
    columns:
      - &index {name: index_name, description: The index's name in the study.}
      - *idiom
      - {name: form, description: The exact string.}
      - {name: count, description: Its occurrences. NULL if the look-up failed.}
      - {name: failure, description: Why it failed.}

  - name: ngram_frequencies
    description: One row per index and idiom.
    data_tests:
      - grain: {arguments: {columns: [index_name, idiom]}}
    columns:
      - *index
      - *idiom
      - {name: count, description: The sum over its forms. NULL if any is missing.}
      - {name: forms, description: Its surface forms.}
      - {name: missing_forms, description: Those without a count.}

  - name: cql_queries
    description: One row per English idiom and construction that it can have.
    data_tests:
      - grain: {arguments: {columns: [idiom, construction]}}
    columns:
      - *idiom
      - {name: construction, description: One of the five besides `other`.}
      - {name: cql, description: "The query, for Sketch Engine's English corpora. Hide sub-hits before counting."}

  - name: gaps
    description: One row per thing that the run could not get. The next run tries again.
    data_tests:
      - grain: {arguments: {columns: [what]}}
    columns:
      - {name: what, description: "A checkpoint, an index or a corpus."}
      - {name: reason, description: What went wrong.}
