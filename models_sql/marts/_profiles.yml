models:
  - name: idiom_slots
    description: One row per idiom and slot, which is a fixed noun or a free position.
    data_tests:
      - grain: {arguments: {columns: [idiom, slot]}}
    columns:
      - &idiom {name: idiom, description: The idiom in idioms.}
      - {name: slot, description: "Its number in citation order, from 1."}
      - {name: label, description: "The fixed noun, or X, Y and Z for free slots."}
      - {name: is_free, description: Whether any word may fill it.}
      - {name: is_argument, description: "Whether it depends on the head verb, and so takes part in order."}

  - name: occurrence_words
    description: One row per use and word of its SYMPAThy record, which is the head and what depends on it.
    data_tests:
      - grain: {arguments: {columns: [corpus, occurrence_id, distance]}}
    columns:
      - &corpus {name: corpus, description: The corpus's name in the study.}
      - *idiom
      - &use {name: occurrence_id, description: The use in occurrences.}
      - {name: distance, description: "Words from the head: 0 for the head, negative before it."}
      - {name: form, description: The word as written.}
      - {name: lemma, description: Its lemma.}
      - {name: upos, description: Its universal part of speech.}
      - {name: features, description: "Its morphological features, with | between."}
      - {name: relation, description: Its dependency relation.}
      - {name: governor, description: The distance of the word that it depends on.}
      - {name: path, description: "The relations from the head to it, with / between. ^ goes up; ? is out of reach."}
      - {name: role, description: "head, fixed, filler, negation or added."}
      - {name: slot, description: "The slot that it heads, if any."}

  - name: occurrence_frames
    description: One row per use, with its head's subcategorisation frame.
    data_tests:
      - grain: {arguments: {columns: [corpus, occurrence_id]}}
    columns:
      - *corpus
      - *idiom
      - *use
      - {name: head, description: The head's lemma.}
      - {name: frame, description: "The relations of its complements in alphabetical order, such as nsubj#obj#obl:su."}
      - {name: fillers, description: "Their lemmas, in the same order."}

  - name: occurrence_states
    description: One row per use and dimension that applies to it.
    data_tests:
      - grain: {arguments: {columns: [corpus, occurrence_id, dimension]}}
    columns:
      - *corpus
      - *idiom
      - *use
      - &dimension
        name: dimension
        description: lexical, morphological, verbal_morphological, articles, modifiers, verbal_modifiers or order.
      - &state {name: state, description: The joint value over the idiom's slots.}

  - name: profile_states
    description: One row per corpus, idiom, dimension and observed state.
    data_tests:
      - grain: {arguments: {columns: [corpus, idiom, dimension, state]}}
    columns:
      - *corpus
      - *idiom
      - *dimension
      - *state
      - {name: count, description: Uses in this state.}
      - {name: share, description: "count / the uses that have a state in this dimension, from 0 to 1."}

  - name: profile_entropies
    description: One row per corpus, idiom and dimension that applies to it.
    data_tests:
      - grain: {arguments: {columns: [corpus, idiom, dimension]}}
      - holds: {arguments: {condition: observed_states <= possible_states}}
    columns:
      - *corpus
      - *idiom
      - *dimension
      - {name: uses, description: Uses that have a state.}
      - {name: observed_states, description: States that occur.}
      - {name: entropy_bits, description: "-sum(share log2 share), in bits."}
      - {name: possible_states, description: "States that the language and the slots allow. For lexical, those observed."}
      - {name: relative_entropy, description: "entropy_bits / log2(possible_states), from 0 to 1. 0 with one state."}
      - {name: observed_relative_entropy, description: "entropy_bits / log2(observed_states), from 0 to 1."}

  - name: constituent_similarities
    description: One row per corpus, idiom and fixed content word.
    data_tests:
      - grain: {arguments: {columns: [corpus, idiom, word]}}
    columns:
      - *corpus
      - *idiom
      - {name: word, description: The word's lemma.}
      - {name: ppmi_similarity, description: "Cosine of idiom and word in the PPMI space, from -1 to 1."}
      - {name: plmi_similarity, description: The same in the PLMI space.}

  - name: variational_profiles
    description: >
      One row per searched corpus and idiom. Each entropy is profile_entropies.relative_entropy, from 0 to 1, and
      NULL where the dimension does not apply.
    data_tests:
      - grain: {arguments: {columns: [corpus, idiom]}}
    columns:
      - *corpus
      - *idiom
      - {name: frequency, description: All uses.}
      - {name: lexical_entropy, description: Relative entropy of the fillers of the free slots.}
      - {name: morphological_entropy, description: "Relative entropy of the slots' number and, where it can vary, gender."}
      - {name: verbal_morphological_entropy, description: Relative entropy of the verb's inflection and auxiliaries.}
      - {name: articles_entropy, description: Relative entropy of the slots' articles.}
      - {name: modifiers_entropy, description: Relative entropy of the slots' kinds of modifier.}
      - {name: verbal_modifiers_entropy, description: Relative entropy of the verb's kinds of modifier.}
      - {name: order_entropy, description: Relative entropy of the order of the verb and its slots.}
      - {name: ppmi_similarity, description: "Mean of constituent_similarities.ppmi_similarity, from -1 to 1."}
      - {name: plmi_similarity, description: "Mean of constituent_similarities.plmi_similarity, from -1 to 1."}
      - {name: log_frequency, description: ln(frequency).}
      - {name: log_relative_frequency, description: ln(frequency / head_frequency). At most 0.}
      - {name: fixed_arguments, description: "The head's dependents whose own head word is fixed, without particles."}
      - {name: head_frequency, description: "Uses of the head verb. In raw text, estimated from a parsed sample."}
      - {name: is_verbal, description: Whether the idiom's head is a verb.}
      - {name: has_free_slot, description: Whether it has a free slot.}
      - {name: meets_threshold, description: Whether frequency is at least settings.min_profile_frequency.}
