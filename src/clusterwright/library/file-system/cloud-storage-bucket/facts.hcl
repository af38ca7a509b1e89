# For Clusterwright's checks. Terraform does not read this file.
fact "cancelled" "cache" {
  count = var.anywhere_cache == null ? 1 : 0

  settings  = ["anywhere_cache_create_timeout"]
  by        = "anywhere_cache"
  because   = "the bucket has no cache"
  otherwise = "set `anywhere_cache`"
}
