# Run by pytest, not by a study. Inputs are chosen so that every expected value is exact in binary,
# or is a single logarithm.
unit_tests:
  - name: shares_are_of_magnitudes_within_one_span
    model: int_token_shares
    given:
      - input: ref('token_contributions')
        format: csv
        rows: |
          pair_id,layer,delta
          a,0,-3
          a,0,1
          a,1,0
    expect:
      format: csv
      rows: |
        layer,magnitude,share,tokens,magnitude_rank
        0,3,0.75,2,2
        0,1,0.25,2,1
        1,0,,1,1

  - name: five_aggregations_and_two_kinds_of_gini
    model: decomposability
    given:
      - input: ref('int_token_shares')
        format: csv
        rows: |
          method,magnitude,share,tokens,magnitude_rank
          standard,0,0,4,1
          standard,0,0,4,2
          standard,3,0.5,4,3
          standard,3,0.5,4,4
          published,0,0,4,1
          published,0,0,4,2
          published,3,0.5,4,3
          published,3,0.5,4,4
    # The Gini coefficient of 0, 0, 3, 3 is 1/2, so the published score is 3/4 - 1/2. Entropy is ln 2.
    expect:
      format: csv
      rows: |
        method,aggregation,score
        standard,sum,6
        standard,mean,1.5
        standard,max,3
        standard,gini,0.5
        standard,entropy,0.6931471805599453
        published,sum,6
        published,mean,1.5
        published,max,3
        published,gini,0.25
        published,entropy,0.6931471805599453

  - name: every_construction_has_a_count
    model: construction_counts
    given:
      - {input: ref('corpora'), rows: [{corpus: c, is_searched: true}]}
      - {input: ref('stg_given_counts'), rows: []}
      - {input: ref('stg_idioms'), rows: [{idiom: found}, {idiom: absent}]}
      - {input: ref('int_constructions'), rows: [{construction: base}, {construction: passive}]}
      - input: ref('occurrences')
        rows: [{corpus: c, idiom: found, construction: base}, {corpus: c, idiom: found, construction: base}]
    expect:
      format: csv
      rows: |
        idiom,construction,count,share
        found,base,2,1
        found,passive,0,0
        absent,base,0,
        absent,passive,0,

  - name: what_was_not_looked_up_is_not_zero
    model: construction_counts
    given:
      - {input: ref('corpora'), rows: [{corpus: c, is_searched: false}]}
      - {input: ref('occurrences'), rows: []}
      - {input: ref('stg_idioms'), rows: [{idiom: counted}, {idiom: failed}, {idiom: unmentioned}]}
      - {input: ref('int_constructions'), rows: [{construction: base}, {construction: passive}]}
      - input: ref('stg_given_counts')
        format: csv
        rows: |
          corpus,idiom,construction,count
          c,counted,base,7
          c,failed,base,3
          c,failed,passive,
    expect:
      format: csv
      rows: |
        idiom,construction,count,share
        counted,base,7,1
        counted,passive,0,0
        failed,base,3,
        failed,passive,,
        unmentioned,base,,
        unmentioned,passive,,

  - name: other_counts_for_frequency_but_not_for_entropy
    model: flexibility
    given:
      - {input: ref('corpora'), rows: [{corpus: c, words: 2000000}]}
      - {input: ref('stg_settings'), rows: [{min_frequency: 10}]}
      - {input: ref('int_figurative_flexibility'), rows: []}
      - {input: ref('figurative_validation'), rows: []}
      - input: ref('int_constructions')
        rows:
          - {construction: base, counts_for_flexibility: true}
          - {construction: passive, counts_for_flexibility: true}
          - {construction: other, counts_for_flexibility: false}
      - input: ref('construction_counts')
        format: csv
        rows: |
          corpus,idiom,construction,count
          c,even,base,4
          c,even,passive,4
          c,even,other,2
          c,rigid,base,9
          c,rigid,passive,0
          c,unclassified,base,0
          c,unclassified,other,12
          c,absent,base,0
    expect:
      format: csv
      rows: |
        idiom,frequency,per_million,classified_uses,entropy_bits,meets_threshold
        even,10,5,8,1,true
        rigid,9,4.5,9,0,false
        unclassified,12,6,0,,false
        absent,0,0,0,,false

  - name: one_source_serves_a_role_for_all_idioms
    model: idiom_measures
    given:
      - {input: ref('settings'), rows: []}
      - {input: ref('idiom_decomposability'), rows: []}
      - {input: "source('analysis', 'length_adjusted_scores')", rows: []}
      - {input: "source('analysis', 'predicted_norms')", rows: []}
      - {input: ref('int_idiom_predictability'), rows: []}
      - {input: ref('variational_profiles'), rows: []}
      - {input: ref('ngram_frequencies'), rows: []}
      - {input: ref('flexibility'), rows: []}
      - {input: ref('stg_idioms'), rows: [{idiom: a}, {idiom: b}]}
      - input: ref('int_role_values')
        format: csv
        rows: |
          source_order,idiom,role,value
          0,a,decomposability,0.5
          1,a,decomposability,6
          1,b,decomposability,7
          1,b,familiarity,3
    expect:
      format: csv
      rows: |
        idiom,human_decomposability,human_familiarity
        a,0.5,
        b,,3
