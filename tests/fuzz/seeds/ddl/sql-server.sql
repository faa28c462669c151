USE [Shop]
GO
/****** Object:  Table [dbo].[Order Lines] ******/
SET ANSI_NULLS ON
GO
CREATE TYPE [dbo].[Code] FROM [nchar](3) NOT NULL
GO
CREATE TABLE [dbo].[Order Lines](
	[Id] [int] IDENTITY(1,1) NOT FOR REPLICATION NOT NULL,
	[Größe [cm]]] [tinyint] NULL,
	[Currency] [dbo].[Code],
	[Note] [nvarchar](max) NULL,
	[Price] [decimal](9, 2) NOT NULL,
	[Paid] [bit] NOT NULL,
	[Made] [datetime] NULL,
	[Total]  AS ([Price]*(2)) PERSISTED,
	[Version] [timestamp] NOT NULL,
 CONSTRAINT [PK_Lines] PRIMARY KEY CLUSTERED
(
	[Id] ASC
)WITH (PAD_INDEX = OFF, IGNORE_DUP_KEY = OFF) ON [PRIMARY]
) ON [PRIMARY] TEXTIMAGE_ON [PRIMARY]
GO
CREATE UNIQUE NONCLUSTERED INDEX [IX] ON [dbo].[Order Lines] ([Made] DESC) WHERE ([Made] IS NOT NULL) WITH (ONLINE = OFF)
GO
ALTER TABLE [dbo].[Order Lines] ADD  CONSTRAINT [DF_Paid]  DEFAULT ((0)) FOR [Paid]
GO
ALTER TABLE [dbo].[Order Lines]  WITH CHECK ADD  CONSTRAINT [FK] FOREIGN KEY([Currency])
REFERENCES [dbo].[Currencies] ([Code])
GO
ALTER TABLE [dbo].[Order Lines] CHECK CONSTRAINT [FK]
GO
ALTER TABLE [dbo].[Order Lines]  WITH CHECK ADD CHECK  (([Currency]=N'USD' OR [Currency]=N'EUR'))
ALTER TABLE [dbo].[Order Lines]  WITH CHECK ADD  CONSTRAINT [CK_Price] CHECK  (([Price]>(0) AND [Price]<=(1000.5)))
GO
CREATE PROCEDURE [dbo].[Tidy] AS BEGIN SET NOCOUNT ON; CREATE TABLE never (x int); END
GO
