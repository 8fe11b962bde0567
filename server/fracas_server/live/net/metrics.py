"""What Prometheus can read of one server. A label is always one of our own words, never a key, an id or a name."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self) -> None:
        registry = self.registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.connections = Gauge("fracas_connections", "Open connections of any kind", registry=registry)
        self.clients = Gauge("fracas_clients", "Sockets at a table", ["role"], registry=registry)
        self.tables = Gauge("fracas_open_tables", "Tables in memory", registry=registry)
        self.uploads = Gauge("fracas_upload_bytes", "Uploads in memory", registry=registry)
        self.commands = Histogram(
            "fracas_command_seconds", "From reading a command to its done", buckets=_SECONDS, registry=registry
        )
        self.queries = Histogram(
            "fracas_query_seconds", "From reading a query to its answer", buckets=_SECONDS, registry=registry
        )
        self.refusals = Counter("fracas_refusals", "Messages refused", ["code"], registry=registry)
        self.dropped = Counter("fracas_dropped", "Connections cut for breaking a limit", ["reason"], registry=registry)
        self.conflicts = Counter("fracas_conflicts", "Entries that lost a race or were repeats", registry=registry)
        self.unsaved = Counter("fracas_failed_commits", "Entries that the database did not confirm", registry=registry)
        self.faults = Counter("fracas_faults", "Unexpected errors, each of which is in the log", registry=registry)
