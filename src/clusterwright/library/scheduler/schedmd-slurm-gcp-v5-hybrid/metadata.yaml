spec:
  requirements:
    services:
    - cloudresourcemanager.googleapis.com
    - compute.googleapis.com
    - storage.googleapis.com
ghpc:
  deprecation_date: 2024-10-09
clusterwright:
  summary: Files with which a Slurm controller of your own starts nodes in Google Cloud
  verified: applied
