# What a node of each type costs an hour. These prices are made up.
m5.2xlarge: 0.40
m5.xlarge/spot: 0.08
# The cluster has no node of this type, so its size is given too.
m5.large: { price: 0.10, cpuCores: 2, memoryMiB: 8192 }
