# For Clusterwright's checks. Terraform does not read this file.
fact "cancelled" "billing" {
  count = !var.grant_billing_role ? 1 : 0

  settings  = ["billing_account_id"]
  by        = "grant_billing_role"
  because   = "no billing role is granted"
  otherwise = "set `grant_billing_role: true`"
}

fact "cancelled" "organization" {
  count = length(local.organization_roles) == 0 ? 1 : 0

  settings  = ["org_id"]
  by        = "grant_xpn_roles"
  because   = "no role is granted on the organisation"
  otherwise = "set `grant_xpn_roles: true`"
}
