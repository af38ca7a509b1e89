spec:
  requirements:
    services:
    - bigqueryconnection.googleapis.com
    - compute.googleapis.com
    - secretmanager.googleapis.com # for the controller that takes the password
    - sqladmin.googleapis.com
clusterwright:
  summary: A Cloud SQL database for Slurm's accounting, which BigQuery can query
  verified: booted
