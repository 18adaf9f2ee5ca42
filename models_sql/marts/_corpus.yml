models:
  - name: corpora
    description: One row per corpus.
    data_tests:
      - grain: {arguments: {columns: [corpus]}}
    columns:
      - &corpus {name: corpus, description: The corpus's name in the study.}
      - {name: is_searched, description: False if only its counts were given.}
      - {name: files, description: Files read.}
      - {name: sentences, description: Sentences in them.}
      - {name: words, description: "Words in them. CoNLL-U counts punctuation, as treebanks do; raw text does not."}

  - name: occurrences
    description: One row per use of an idiom in a corpus, after the user's corrections.
    data_tests:
      - grain: {arguments: {columns: [corpus, occurrence_id]}}
    # A use with an unknown corpus, idiom or construction would be missing from the counts.
    columns:
      - {name: occurrence_id, description: "Identifies the use within its corpus, wherever its sentence moves."}
      - <<: *corpus
        data_tests:
          - relationships: {arguments: {to: ref('corpora'), field: corpus}}
      - name: idiom
        description: The idiom in idioms.
        data_tests:
          - relationships: {arguments: {to: ref('idioms'), field: idiom}}
      - {name: sentence, description: The sentence that holds the use.}
      - name: construction
        description: &construction base, adverb_insertion, adjective_insertion, passive, nominalization or other.
        data_tests:
          - not_null
          - relationships: {arguments: {to: ref('int_constructions'), field: construction}}
      - {name: variant, description: The kind of variant where the construction is `other`.}
      - {name: matched_words, description: The words that matched the idiom's own.}
      - {name: slot_fillers, description: The words in its free slots.}
      - {name: matched_text, description: The sentence from match_start to match_end.}
      - {name: match_start, description: "Where the match starts, in characters from 0."}
      - {name: match_end, description: "Where it ends, that character excluded."}
      - {name: file, description: The corpus file.}
      - {name: line, description: "The line there (in Parquet, the row), from 1."}
      - {name: sentence_id, description: "The corpus's own name for the sentence or its document, if any."}
      - {name: p_figurative, description: "The probability that it is figurative, from 0 to 1. NULL if not scored."}

  - name: construction_counts
    description: One row per corpus, idiom and construction, zeros included.
    data_tests:
      - grain: {arguments: {columns: [corpus, idiom, construction]}}
    columns:
      - *corpus
      - &idiom {name: idiom, description: The idiom in idioms.}
      - {name: construction, description: *construction}
      - {name: count, description: Uses in this construction. NULL if they were not looked up.}
      - {name: share, description: "count / all the idiom's uses, from 0 to 1. NULL if it was never found."}

  - name: flexibility
    description: One row per corpus and idiom, found or not. Entropies are NULL without a classified use.
    data_tests:
      - grain: {arguments: {columns: [corpus, idiom]}}
      - holds: {arguments: {condition: relative_entropy between 0 and 1 + 1e-12}}
    columns:
      - *corpus
      - *idiom
      - {name: frequency, description: "All uses, `other` included. NULL if a count is missing."}
      - {name: per_million, description: "1,000,000 × frequency / the corpus's words."}
      - {name: log_frequency, description: ln(frequency). NULL if the idiom was never found.}
      - {name: classified_uses, description: "N: uses in the five constructions besides `other`."}
      - {name: attested_constructions, description: "m: how many of those five occur."}
      - {name: entropy_bits, description: "-sum(p log2 p) over the five, with p = count / N. In bits."}
      - {name: corrected_entropy_bits, description: "Miller-Madow: entropy_bits + (m - 1) / (2 N ln 2). In bits."}
      - name: entropy_low_bits
        description: >
          Lower end of a 95% interval: corrected_entropy_bits - 1.96 sqrt(V / N + 2 / (N ln 2)²), within 0 and log2(5).
          V is the variance of -log2 p, with half a use added to each construction.
      - {name: entropy_high_bits, description: Its upper end. In bits.}
      - {name: relative_entropy, description: "entropy_bits / log2(5), from 0 to 1."}
      - {name: meets_threshold, description: frequency is at least settings.min_frequency and entropy is defined.}
      - {name: figurative_frequency, description: "The expected number of figurative uses: the sum of p_figurative."}
      - {name: figurative_entropy_bits, description: "entropy_bits over those expected numbers, in bits."}

  - name: corrections
    description: One row per corpus and hit that the user rejected or relabelled.
    data_tests:
      - grain: {arguments: {columns: [corpus, occurrence_id]}}
    columns:
      - *corpus
      - {name: occurrence_id, description: The hit.}
      - *idiom
      - {name: sentence, description: The sentence that holds the hit.}
      - {name: found_construction, description: The construction that the search gave it.}
      - {name: construction, description: "The user's construction, or `reject`."}
      - {name: is_applied, description: False if no hit has this id.}

  - name: figurative_validation
    description: One row per labelled use that was learned from.
    data_tests:
      - grain: {arguments: {columns: [example]}}
    columns:
      - {name: example, description: Its number.}
      - {name: idiom, description: The idiom as the labelled file spells it.}
      - {name: is_figurative, description: The label.}
      - {name: p_figurative, description: The probability given by a classifier that has seen no use of this idiom.}
