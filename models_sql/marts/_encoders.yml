models:
  - name: token_contributions
    description: One row per masked token, model, method, layer and similarity.
    data_tests:
      - grain: {arguments: {columns: [pair_id, idiom, model, method, layer, similarity, position]}}
    columns:
      - &pair_id {name: pair_id, description: The sentence in pairs.}
      - &idiom {name: idiom, description: The idiom in idioms.}
      - &model {name: model, description: The encoder's name or folder.}
      - &method {name: method, description: "standard (the paper's text) or published (its released code)."}
      - &layer {name: layer, description: "Hidden state: 0 is the embeddings, the highest the model's output."}
      - &similarity {name: similarity, description: "cosine, cka or wasserstein."}
      - {name: position, description: The token's position in the encoded sentence.}
      - {name: token, description: "The token, as the tokenizer writes it."}
      - name: delta
        description: sim(sentence, paraphrase) - sim(masked, paraphrase). Signed, in the similarity's unit.

  - name: decomposability
    description: One row per sentence with a paraphrase, model, method, layer, similarity and aggregation.
    data_tests:
      - grain: {arguments: {columns: [pair_id, model, method, layer, similarity, aggregation]}}
      - holds: {arguments: {condition: isfinite(score) and score >= 0}}
    columns:
      - *pair_id
      - *idiom
      - *model
      - *method
      - *layer
      - *similarity
      - &aggregation {name: aggregation, description: "sum, mean, max, gini or entropy."}
      - name: score
        description: >
          Over the span's k tokens, with p = |delta| / sum(|delta|). sum, mean and max are of |delta|, in the
          similarity's unit. entropy is -sum(p ln p), in nats. gini is 1 - sum(p²) by the standard method, and
          (k - 1) / k minus the Gini coefficient by the published one. gini and entropy are NULL where every delta
          is 0; all five are NULL where a delta is.
      - name: normalised_score
        description: >
          entropy / ln k and gini / (1 - 1 / k), from 0 to 1, and NULL for a span of one token. For the other
          aggregations it is the score.

  - name: idiom_decomposability
    description: One row per idiom with a score, model, method, layer, similarity and aggregation.
    data_tests:
      - grain: {arguments: {columns: [idiom, model, method, layer, similarity, aggregation]}}
    columns:
      - *idiom
      - *model
      - *method
      - *layer
      - *similarity
      - *aggregation
      - {name: is_headline, description: "Whether layer, similarity and aggregation are the headline ones."}
      - {name: sentences, description: Sentences that have a score.}
      - {name: score, description: Mean of their decomposability.score.}
      - {name: span_tokens, description: "Mean length of their spans, in tokens."}
      - {name: sentence_tokens, description: "Their mean length, in tokens."}
      - {name: length_difference, description: "Mean of paraphrase length minus sentence length, in tokens."}

  - name: predictability
    description: One row per sentence, model and method.
    data_tests:
      - grain: {arguments: {columns: [pair_id, idiom, model, method]}}
    columns:
      - *pair_id
      - *idiom
      - *model
      - *method
      - {name: log_prob, description: "Mean of ln p over the pieces of the span's last word, in nats."}

  - name: token_counts
    description: One row per sentence, model and method. Special tokens are not counted.
    data_tests:
      - grain: {arguments: {columns: [pair_id, model, method]}}
    columns:
      - *pair_id
      - *idiom
      - *model
      - *method
      - {name: span_tokens, description: Tokens in the span.}
      - {name: sentence_tokens, description: Tokens in the sentence.}
      - {name: paraphrase_tokens, description: Tokens in the paraphrase. NULL without one.}
      - {name: length_difference, description: paraphrase_tokens - sentence_tokens.}

  - name: condition_measures
    description: One row per idiom and condition, where the pairs have a column `condition`.
    data_tests:
      - grain: {arguments: {columns: [idiom, condition]}}
    columns:
      - *idiom
      - {name: condition, description: The user's name for it.}
      - {name: sentences, description: The idiom's sentences in it.}
      - {name: decomposability, description: The mean of their headline score.}
      - {name: predictability, description: "The mean of their log_prob, in nats."}
