name: idiometry
profile: idiometry  # Written for each study by warehouse/dbt_runner.py
require-dbt-version: ">=1.11.0"

# Macros and tests live under models_sql too, so the layers are named one by one. dbt then
# cannot configure by folder: staging and intermediate models set their schema in their YAML.
model-paths: [models_sql/staging, models_sql/intermediate, models_sql/marts]
macro-paths: [models_sql/macros, models_sql/overrides]
test-paths: [models_sql/tests]

flags:
  send_anonymous_usage_stats: false

models:
  idiometry:
    +materialized: table
