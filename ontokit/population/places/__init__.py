"""Resolves the places of events to GeoNames (https://www.geonames.org, CC BY 4.0), offline."""

from ontokit.population.places.stage import Places

__all__ = ["Places"]
