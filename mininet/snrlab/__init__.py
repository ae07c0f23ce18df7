"""A WAN in Mininet under a real ONOS, in namespaces of its own."""
