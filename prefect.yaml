# Deployments for a work pool. See docs/deployments.md.
#   IDIOMETRY_STUDY=/absolute/path/of/my-study prefect deploy --all
name: idiometry

# Workers have idiometry installed, so no code is pulled.
pull:
  - prefect.deployments.steps.set_working_directory:
      directory: "{{ $IDIOMETRY_STUDY }}"

deployments:
  - &study
    name: pool
    entrypoint: idiometry.flows.run.run_study
    parameters:
      folder: "{{ $IDIOMETRY_STUDY }}"
    work_pool:
      name: idiometry
    schedules: []  # Such as [{cron: "0 3 * * *"}]
  - <<: *study
    entrypoint: idiometry.flows.run.run_corpora
    schedules: []
  - <<: *study
    entrypoint: idiometry.flows.run.run_counts
    schedules: []
  - <<: *study
    entrypoint: idiometry.flows.run.run_encoders
    schedules: []
  - <<: *study
    entrypoint: idiometry.flows.run.run_checkpoints
    schedules: []
  - <<: *study
    entrypoint: idiometry.flows.run.run_warehouse
    schedules: []
