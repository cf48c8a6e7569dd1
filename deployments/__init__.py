"""Work pools, deployments, automations and the local stack."""
