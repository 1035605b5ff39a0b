<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!-- Tells Protégé which file in this folder holds each imported ontology. -->
<catalog prefer="public" xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
    <uri name="urn:ontokit:core" uri="core.ttl"/>
    <uri name="urn:ontokit:maven" uri="maven.ttl"/>
    <uri name="urn:ontokit:news" uri="news.ttl"/>
    <uri name="urn:ontokit:ontoevent" uri="ontoevent.ttl"/>
</catalog>
