<TextureAtlas imagePath="sheet.png">
	<SubTexture name="road" x="0" y="0" width="16" height="16"/>
	<SubTexture name="block" x="16" y="0" width="16" height="16"/>
</TextureAtlas>
