-- What the flows hand to dbt. Each table is filled by name from the Parquet files of one run.
create schema raw;

-- One row. The headline model and corpus are NULL where the study has none.
create table raw.settings (
    title varchar,
    notice varchar,  -- Shown at the top of the report
    language varchar,
    headline_model varchar,
    headline_method varchar,
    headline_layer integer,  -- NULL: the layer before the last
    headline_similarity varchar,
    headline_aggregation varchar,
    headline_corpus varchar,
    headline_index varchar,
    headline_condition varchar,
    min_frequency integer,
    min_profile_frequency integer,
    seed integer
);

create table raw.idioms (idiom varchar, idiom_type varchar, pattern varchar);

-- Without a gloss, paraphrase is NULL. span_start counts characters from 0.
create table raw.pairs (
    pair_id varchar,
    idiom varchar,
    sentence varchar,
    span varchar,
    span_start integer,
    paraphrase varchar,
    condition varchar,
    file varchar,
    line integer
);

-- The user's further columns are added to these two tables as they are loaded.
create table raw.pair_extras (pair_id varchar);
create table raw.idiom_extras (idiom varchar);

-- One row per pair, model and method. Token counts leave out special tokens.
create table raw.encodings (
    pair_id varchar,
    model varchar,
    method varchar,
    sentence_tokens integer,
    paraphrase_tokens integer,
    span_tokens integer,
    log_prob double
);

create table raw.token_contributions (
    pair_id varchar,
    model varchar,
    method varchar,
    layer integer,
    similarity varchar,
    position integer,
    token varchar,
    delta double
);

-- A corpus that is not searched comes as counts, and with its size in words if that is known.
create table raw.corpora (corpus varchar, is_searched boolean, words bigint);

-- count is NULL where a look-up failed.
create table raw.given_counts (corpus varchar, idiom varchar, construction varchar, count bigint);

create table raw.corrections (corpus varchar, occurrence_id varchar, construction varchar);

create table raw.left_out_rows (file varchar, line integer, reason varchar);

create table raw.corpus_files (corpus varchar, file varchar, words bigint, sentences bigint);

-- match_start and match_end count characters of the sentence from 0, the end excluded.
create table raw.occurrences (
    corpus varchar,
    idiom varchar,
    file varchar,
    line bigint,
    sentence_id varchar,
    sentence varchar,
    match_start integer,
    match_end integer,
    matched_words varchar,
    slot_fillers varchar[],
    construction varchar,
    variant varchar,
    record struct(
        distance integer, form varchar, lemma varchar, upos varchar, features varchar, relation varchar,
        governor integer, path varchar, role varchar, slot integer
    )[],
    content_lemmas varchar[]
);

create table raw.idiom_shapes (idiom varchar, is_verbal boolean, fixed_arguments integer);
create table raw.idiom_slots (idiom varchar, slot integer, label varchar, is_free boolean, is_argument boolean);
create table raw.language_states (kind varchar, state_order integer, features varchar[]);
create table raw.language_auxiliaries (lemma varchar, meaning varchar);
create table raw.head_frequencies (corpus varchar, idiom varchar, head_frequency double);
create table raw.constituent_similarities (corpus varchar, idiom varchar, word varchar, ppmi double, plmi double);

create table raw.cql_queries (idiom varchar, construction varchar, cql varchar);

create table raw.ngram_counts (index_name varchar, idiom varchar, form varchar, count bigint, failure varchar);

create table raw.checkpoints (
    model varchar,
    step bigint,
    name varchar,
    identity varchar,
    index_name varchar,
    weight_hashes varchar[],
    failure varchar
);

-- One cosine for each layer, from the embeddings on.
create table raw.readings (pair_id varchar, model varchar, step bigint, surprisal_bits double, cosines float[]);

-- form is the word in lower case, without the punctuation around it.
create table raw.word_surprisals (
    pair_id varchar,
    model varchar,
    word_start integer,
    word varchar,
    form varchar,
    surprisal_bits double
);

create table raw.word_frequencies (corpus varchar, form varchar, count bigint, tokens bigint, types bigint);

-- text is an idiom of the study or of its norms.
create table raw.idiom_vectors (text varchar, model varchar, vector float[]);

create table raw.figurative_probabilities (corpus varchar, occurrence_id varchar, p_figurative double);
create table raw.figurative_validation (example integer, idiom varchar, is_figurative boolean, p_figurative double);

-- Why an extraction had too little to work on.
create table raw.refusals (analysis varchar, reason varchar, needs varchar);

create table raw.gaps (what varchar, reason varchar);

-- norm_idiom is spelled as in the source. role is NULL for a measure that has none.
create table raw.norms (
    source varchar,
    source_order integer,
    norm_idiom varchar,
    measure varchar,
    role varchar,
    value double,
    participant varchar  -- NULL where the value is a mean already
);

-- At most one link per source and idiom. Several idioms may link to one norm_idiom.
create table raw.norm_links (source varchar, idiom varchar, norm_idiom varchar, rule varchar);

create table raw.norm_near_misses (source varchar, idiom varchar, norm_idiom varchar, similarity double);

create table raw.provenance (category varchar, name varchar, property varchar, value varchar);
