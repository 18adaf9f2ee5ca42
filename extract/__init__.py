"""Turns inputs into rows. Imports neither Prefect, dbt nor the warehouse."""
