"""Rendering many items into a folder, in parallel and resumably.

sources, table ─▶ Item ─▶ run ─▶ Order ─▶ cores | cluster ─▶ worker ─▶ Outcome ─▶ folder, record, results
"""
