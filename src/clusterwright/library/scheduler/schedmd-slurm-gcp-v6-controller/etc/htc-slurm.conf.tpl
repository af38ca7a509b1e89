{defaults}

# For very many short jobs: a long queue, from which finished jobs soon leave, and less work for each job.
MaxJobCount=500000
MaxArraySize=100001
MinJobAge=60
JobAcctGatherType=jobacct_gather/none
SlurmctldDebug=error
SlurmdDebug=error
SchedulerParameters=defer,salloc_wait_nodes,ignore_prefer_validation,batch_sched_delay=20,bf_continue,bf_interval=300,max_rpc_cnt=150,sched_min_interval=2000000
