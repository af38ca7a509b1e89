
-- A TPU slice starts and is paid for whole, so a job gets whole slices.
function slurm_job_submit(job, partitions, uid)
  local size = slice_sizes[job.partition or default_partition]
  if size then
    local asked = job.min_nodes == slurm.NO_VAL and 1 or job.min_nodes
    job.min_nodes = math.ceil(asked / size) * size
    job.max_nodes = job.min_nodes
  end
  return slurm.SUCCESS
end

function slurm_job_modify(request, job, partitions, uid)
  return slurm.SUCCESS
end
