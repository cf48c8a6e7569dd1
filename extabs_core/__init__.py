"""The science and the store, as plain functions on plain data. Never imports Prefect."""
