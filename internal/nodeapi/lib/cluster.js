// Processes that share a port. The primary accepts each connection, and hands it to the next worker that is free.
// https://nodejs.org/api/cluster.html
//
// Departure: SCHED_NONE, where the system chooses, takes turns too. node10 has Node 24's cluster.
const EventEmitter = library('events');
const { Worker } = library('internal/cluster/worker');

const id = binding.launch.Serialization && Number(binding.launch.Getenv('NODE_UNIQUE_ID'));
const cluster = Object.assign(new EventEmitter(), { isWorker: !!id, isMaster: !id, isPrimary: !id, Worker });
if (id) library('internal/cluster/member').join(cluster, id);
else library('internal/cluster/primary').lead(cluster);

module.exports = cluster;
