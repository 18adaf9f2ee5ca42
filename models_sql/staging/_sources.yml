sources:
  - name: raw
    description: What the flows extracted for this run. warehouse/raw.sql defines the columns.
    tables:
      - name: settings
      - name: idioms
      - name: idiom_extras
      - name: pairs
      - name: pair_extras
      - name: encodings
      - name: token_contributions
      - name: corpora
      - name: given_counts
      - name: corrections
      - name: left_out_rows
      - name: corpus_files
      - name: occurrences
      - name: norms
      - name: norm_links
      - name: norm_near_misses
      - name: idiom_shapes
      - name: idiom_slots
      - name: language_states
      - name: language_auxiliaries
      - name: head_frequencies
      - name: constituent_similarities
      - name: provenance
