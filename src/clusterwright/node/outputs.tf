terraform {
  required_version = ">= 1.9"
}

output "files" {
  description = "The text of each file of this package, by its path."
  value       = { for name in fileset(path.module, "**/*.{py,sh,tpl}") : name => file("${path.module}/${name}") }
}
