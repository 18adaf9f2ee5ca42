"""Measure idioms."""

from idiometry import telemetry

telemetry.switch_off()
